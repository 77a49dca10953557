// K += p q' + s t', then mid += b K' in + shift, then out += a K mid.
#include "classic.h"
enum { N = SCALED(1000) };

KERNEL kernel(int n, double a, double b, double K[DIM(n, N)][DIM(n, N)], double p[DIM(n, N)],
              double q[DIM(n, N)], double s[DIM(n, N)], double t[DIM(n, N)], double in[DIM(n, N)],
              double shift[DIM(n, N)], double mid[DIM(n, N)], double out[DIM(n, N)]) {
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++)
      K[r][c] += p[r] * q[c] + s[r] * t[c];
  for (int c = 0; c < n; c++)
    for (int r = 0; r < n; r++)
      mid[c] += b * in[r] * K[r][c];
  for (int c = 0; c < n; c++)
    mid[c] += shift[c];
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++)
      out[r] += a * mid[c] * K[r][c];
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(K, n * n);
  ARRAY(p, n);
  ARRAY(q, n);
  ARRAY(s, n);
  ARRAY(t, n);
  ARRAY(in, n);
  ARRAY(shift, n);
  ARRAY(mid, n);
  ARRAY(out, n);
  TIME(20, kernel(n, 0.75, 1.25, (void *)K, p, q, s, t, in, shift, mid, out));
  RESULT(out, n);
  FINISH();
}
