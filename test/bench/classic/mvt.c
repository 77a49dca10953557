// x += A u and y += A' v.
#include "classic.h"
enum { N = SCALED(1000) };

KERNEL kernel(int n, double x[DIM(n, N)], double y[DIM(n, N)], double u[DIM(n, N)],
              double v[DIM(n, N)], double A[DIM(n, N)][DIM(n, N)]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      x[i] += A[i][j] * u[j];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      y[i] += A[j][i] * v[j];
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(x, n);
  ARRAY(y, n);
  ARRAY(u, n);
  ARRAY(v, n);
  ARRAY(A, n * n);
  TIME(25, kernel(n, x, y, u, v, (void *)A));
  RESULT(x, n);
  RESULT(y, n);
  FINISH();
}
