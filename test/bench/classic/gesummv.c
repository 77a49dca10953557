// y = alpha A x + beta B x.
#include "classic.h"
enum { N = SCALED(700) };

KERNEL kernel(int n, double alpha, double beta, double A[DIM(n, N)][DIM(n, N)],
              double B[DIM(n, N)][DIM(n, N)], double t[DIM(n, N)], double x[DIM(n, N)],
              double y[DIM(n, N)]) {
  for (int i = 0; i < n; i++) {
    t[i] = y[i] = 0;
    for (int j = 0; j < n; j++) {
      t[i] += A[i][j] * x[j];
      y[i] += B[i][j] * x[j];
    }
    y[i] = alpha * t[i] + beta * y[i];
  }
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(A, n * n);
  ARRAY(B, n * n);
  ARRAY(t, n);
  ARRAY(x, n);
  ARRAY(y, n);
  TIME(60, kernel(n, 1.5, 1.2, (void *)A, (void *)B, t, x, y));
  RESULT(y, n);
  FINISH();
}
