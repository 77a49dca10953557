// Harmless calls: the energy of each band in decibels. The clean form takes the logarithms afterwards.
#include "respelled.h"
enum { FRAMES = SCALED(900), BANDS = SCALED(640) };

KERNEL kernel(int frames, int bands, const float *spectrum, float *level) {
  for (int b = 0; b < bands; b++) {
    float energy = 0;
    for (int f = 0; f < frames; f++) energy += spectrum[f * bands + b] * spectrum[f * bands + b];
    level[b] = SPELLED(10 * log10f(energy), energy);
  }
#ifdef CLEAN
  for (int b = 0; b < bands; b++) level[b] = 10 * log10f(level[b]);
#endif
}

int main(void) {
  const int frames = SIZE(FRAMES), bands = SIZE(BANDS);
  FLOATS(spectrum, frames * bands);
  FLOATS(level, bands);
  TIME(250, kernel(frames, bands, spectrum, level));
  RESULT(level, bands);
  FINISH();
}
