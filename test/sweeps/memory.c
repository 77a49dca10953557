// RUN: %clang %s -o %t && %t | FileCheck %s
// RUN: clang -O3 %s -o %t.plain && %t.plain | FileCheck %s --check-prefix=PLAIN
// The pages of a temporary beyond its window are never touched.
// CHECK: temporary untouched 2
// PLAIN: temporary resident 2
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { H = 3000, W = 3000 };

__attribute__((noinline)) void blur(int h, int w, float *image) {
  float *tmp = malloc(sizeof *tmp * h * w);
  // Only the original code keeps this.
  memset(tmp, 1, sizeof *tmp * h * w);
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w - 1; x++) tmp[y * w + x] = image[y * w + x] + image[y * w + x + 1];
  for (int y = 1; y < h - 1; y++)
    for (int x = 0; x < w - 1; x++) image[y * w + x] = (tmp[(y - 1) * w + x] + tmp[(y + 1) * w + x]) / 2;
  free(tmp);
}

static long peakBytes(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024;
}

int main(void) {
  static float image[H * W];
  for (int i = 0; i < H * W; i++) image[i] = 1;
  long before = peakBytes();
  blur(H, W, image);
  printf("temporary %s %g\n", peakBytes() - before < sizeof image / 4 ? "untouched" : "resident", image[H / 2 * W]);
}
