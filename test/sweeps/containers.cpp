// RUN: %same --driver-mode=g++ %s | FileCheck %s
// At full size, with the tiles and the size test that users get.
#include <cstdio>
#include <memory>
#include <vector>

#define BLUR(tmp)                                                              \
  for (int y = 0; y < h; y++)                                                  \
    for (int x = 0; x < w - 1; x++) tmp[y * w + x] = in[y * w + x] + in[y * w + x + 1]; \
  for (int y = 1; y < h - 1; y++)                                              \
    for (int x = 0; x < w - 1; x++) out[y * w + x] = tmp[(y - 1) * w + x] - tmp[(y + 1) * w + x]

__attribute__((noinline)) void owned(int h, int w, const float *in, float *out) {
  std::unique_ptr<float[]> tmp(new float[h * w]);
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} shrunk to a rolling window
  BLUR(tmp);
}

__attribute__((noinline)) void vector(int h, int w, const float *in, float *out) {
  std::vector<float> tmp(h * w);
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} shrunk to a rolling window
  BLUR(tmp);
}

__attribute__((optnone)) int main() {
  static float a[900 * 901], b[900 * 901];
  for (int i = 0; i < 900 * 901; i++) a[i] = i * 7 % 251;
  for (int size : {9, 900}) {
    owned(size, size + 1, a, b);
    vector(size, size + 1, b, a);
    unsigned long hash = 0;
    for (float each : a) hash = hash * 31 + static_cast<long>(each);
    std::printf("%lx\n", hash);
  }
}
