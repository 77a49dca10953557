// out = a U v + b W v.
#include "classic.h"
enum { N = SCALED(700) };

KERNEL kernel(int n, double a, double b, double U[DIM(n, N)][DIM(n, N)],
              double W[DIM(n, N)][DIM(n, N)], double v[DIM(n, N)], double Uv[DIM(n, N)],
              double out[DIM(n, N)]) {
  for (int r = 0; r < n; r++) {
    Uv[r] = out[r] = 0;
    for (int c = 0; c < n; c++) {
      Uv[r] += U[r][c] * v[c];
      out[r] += W[r][c] * v[c];
    }
    out[r] = a * Uv[r] + b * out[r];
  }
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(U, n * n);
  ARRAY(W, n * n);
  ARRAY(v, n);
  ARRAY(Uv, n);
  ARRAY(out, n);
  TIME(60, kernel(n, 0.75, 1.25, (void *)U, (void *)W, v, Uv, out));
  RESULT(out, n);
  FINISH();
}
