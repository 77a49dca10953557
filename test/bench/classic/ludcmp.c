// Solves A x = b by factorising and two substitutions, with sums in a scalar.
#include "classic.h"
enum { N = SCALED(620) };

KERNEL kernel(int n, double A[DIM(n, N)][DIM(n, N)], double b[DIM(n, N)], double x[DIM(n, N)],
              double y[DIM(n, N)]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      double rest = A[i][j];
      for (int k = 0; k < j; k++)
        rest -= A[i][k] * A[k][j];
      A[i][j] = rest / A[j][j];
    }
    for (int j = i; j < n; j++) {
      double rest = A[i][j];
      for (int k = 0; k < i; k++)
        rest -= A[i][k] * A[k][j];
      A[i][j] = rest;
    }
  }
  for (int i = 0; i < n; i++) {
    double rest = b[i];
    for (int j = 0; j < i; j++)
      rest -= A[i][j] * y[j];
    y[i] = rest;
  }
  for (int i = n - 1; i >= 0; i--) {
    double rest = y[i];
    for (int j = i + 1; j < n; j++)
      rest -= A[i][j] * x[j];
    x[i] = rest / A[i][i];
  }
}

int main(void) {
  const int n = SIZE(N);
  DOMINANT(A, n);
  ARRAY(b, n);
  ARRAY(x, n);
  ARRAY(y, n);
  TIME(1, kernel(n, (void *)A, b, x, y));
  RESULT(x, n);
  FINISH();
}
