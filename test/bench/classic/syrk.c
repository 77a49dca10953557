// The lower half of Y = a U U' + b Y.
#include "classic.h"
enum { N = SCALED(620), P = SCALED(520) };

KERNEL kernel(int n, int p, double a, double b, double Y[DIM(n, N)][DIM(n, N)],
              double U[DIM(n, N)][DIM(p, P)]) {
  for (int r = 0; r < n; r++) {
    for (int c = 0; c <= r; c++)
      Y[r][c] *= b;
    for (int t = 0; t < p; t++)
      for (int c = 0; c <= r; c++)
        Y[r][c] += a * U[r][t] * U[c][t];
  }
}

int main(void) {
  const int n = SIZE(N), p = SIZE(P);
  ARRAY(Y, n * n);
  ARRAY(U, n * p);
  TIME(1, kernel(n, p, 0.75, 1.25, (void *)Y, (void *)U));
  RESULT(Y, n * n);
  FINISH();
}
