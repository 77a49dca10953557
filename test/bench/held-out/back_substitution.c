// Solves U X = B, one column at a time.
#include "../classic/classic.h"
enum { N = SCALED(500), M = SCALED(400) };

KERNEL kernel(int n, int m, double U[DIM(n, N)][DIM(n, N)], double X[DIM(n, N)][DIM(m, M)]) {
  for (int c = 0; c < m; c++)
    for (int i = n - 1; i >= 0; i--) {
      double rest = X[i][c];
      for (int k = i + 1; k < n; k++)
        rest -= U[i][k] * X[k][c];
      X[i][c] = rest / U[i][i];
    }
}

int main(void) {
  const int n = SIZE(N), m = SIZE(M);
  DOMINANT(U, n);
  ARRAY(X, n * m);
  TIME(1, kernel(n, m, (void *)U, (void *)X));
  RESULT(X, n * m);
  FINISH();
}
