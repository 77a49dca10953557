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
  float *x = malloc(sizeof *x * n);
  for (long at = 0; at < n; at++) x[at] = at * 313 % 251 / 251.0f;
  float *h = malloc(sizeof *h * taps);
  for (long at = 0; at < taps; at++) h[at] = at * 313 % 251 / 251.0f;
  float *y = malloc(sizeof *y * n);
  for (long at = 0; at < n; at++) y[at] = at * 313 % 251 / 251.0f;
  TIME(4, kernel(n, taps, x, h, y));
  RESULT(y, n);
  FINISH();
}
