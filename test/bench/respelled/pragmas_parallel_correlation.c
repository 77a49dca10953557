// Pragmas: the correlation of each signal with a pattern, in an OpenMP loop with one thread.
#include "respelled.h"
enum { SIGNALS = SCALED(60), N = SCALED(1000), LENGTH = 48 };

KERNEL kernel(int signals, int n, int length, const float *in, const float *pattern, float *out) {
#ifndef CLEAN
#pragma omp parallel for schedule(static)
#endif
  for (int s = 0; s < signals; s++)
    for (int i = 0; i < n - length; i++) {
      float sum = 0;
      for (int k = 0; k < length; k++) sum += in[s * n + i + k] * pattern[k];
      out[s * n + i] = sum;
    }
}

int main(void) {
  const int signals = SIZE(SIGNALS), n = SIZE(N), length = SIZE(LENGTH);
  FLOATS(in, signals * n);
  FLOATS(pattern, length);
  FLOATS(out, signals * n);
  TIME(100, kernel(signals, n, length, in, pattern, out));
  RESULT(out, signals * n);
  FINISH();
}
