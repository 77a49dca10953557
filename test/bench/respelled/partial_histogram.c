// One bad statement: the sum of each column is counted in a histogram. The clean form counts afterwards.
#include "respelled.h"
enum { H = SCALED(800), W = SCALED(700) };

KERNEL kernel(int h, int w, const float *in, float *sums, int *histogram) {
  for (int x = 0; x < w; x++) {
    float sum = 0;
    for (int y = 0; y < h; y++) sum += in[y * w + x];
    sums[x] = sum;
    SPELLED(histogram[(int)sums[x] & 63]++, );
  }
#ifdef CLEAN
  for (int x = 0; x < w; x++) histogram[(int)sums[x] & 63]++;
#endif
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  FLOATS(in, h * w);
  FLOATS(sums, w);
  int histogram[64] = {0};
  TIME(250, kernel(h, w, in, sums, histogram));
  RESULT(sums, w);
  RESULT(histogram, 64);
  FINISH();
}
