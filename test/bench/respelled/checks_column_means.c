// Checks: the mean of each column, through an accessor that asserts its bounds.
#include "respelled.h"
#include <assert.h>
enum { H = SCALED(700), W = SCALED(900) };

static inline float pixel(const float *image, int h, int w, int y, int x) {
  SPELLED(assert(0 <= y && y < h && 0 <= x && x < w), (void)h);
  return image[y * w + x];
}

KERNEL kernel(int rows, int columns, int h, int w, const float *image, float *mean) {
  for (int x = 0; x < columns; x++) {
    float sum = 0;
    for (int y = 0; y < rows; y++) sum += pixel(image, h, w, y, x);
    mean[x] = sum / rows;
  }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  FLOATS(image, h * w);
  FLOATS(mean, w);
  TIME(200, kernel(SIZE(H), SIZE(W), h, w, image, mean));
  RESULT(mean, w);
  FINISH();
}
