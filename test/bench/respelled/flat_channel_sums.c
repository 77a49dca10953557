// Flat loops: the weighted sum over channels, with one loop over images and pixels together.
#include "respelled.h"
enum { IMAGES = 8, CHANNELS = 48, PIXELS = SCALED(3000) };

KERNEL kernel(int images, int channels, int pixels, const float *in, const float *weight, float *out) {
#ifdef CLEAN
  for (int image = 0; image < images; image++)
    for (int pixel = 0; pixel < pixels; pixel++) {
#else
  for (int at = 0; at < images * pixels; at++) {
    int image = at / pixels, pixel = at % pixels;
#endif
    float sum = 0;
    for (int c = 0; c < channels; c++) sum += weight[c] * in[(image * channels + c) * pixels + pixel];
    out[image * pixels + pixel] = sum;
  }
}

int main(void) {
  const int images = SIZE(IMAGES), channels = SIZE(CHANNELS), pixels = SIZE(PIXELS);
  FLOATS(in, images * channels * pixels);
  FLOATS(weight, channels);
  FLOATS(out, images * pixels);
  TIME(150, kernel(images, channels, pixels, in, weight, out));
  RESULT(out, images * pixels);
  FINISH();
}
