// A long finite impulse response filter.
#include "../classic/classic.h"
enum { N = SCALED(200000), TAPS = 96 };

KERNEL kernel(int n, int taps, float x[DIM(n, N)], float h[DIM(taps, TAPS)], float y[DIM(n, N)]) {
  for (int t = taps; t < n; t++) {
    float sum = 0;
    for (int k = 0; k < taps; k++)
      sum += h[k] * x[t - k];
    y[t] = sum;
  }
}

int main(void) {
  const int n = SIZE(N), taps = SIZE(TAPS);
  FLOATS(x, n);
  FLOATS(h, taps);
  FLOATS(y, n);
  TIME(4, kernel(n, taps, x, h, y));
  RESULT(y, n);
  FINISH();
}
