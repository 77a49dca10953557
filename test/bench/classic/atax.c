// y = A' (A x).
#include "classic.h"
enum { M = SCALED(900), N = SCALED(1100) };

KERNEL kernel(int m, int n, double A[DIM(m, M)][DIM(n, N)], double x[DIM(n, N)],
              double y[DIM(n, N)], double t[DIM(m, M)]) {
  for (int j = 0; j < n; j++)
    y[j] = 0;
  for (int i = 0; i < m; i++) {
    t[i] = 0;
    for (int j = 0; j < n; j++)
      t[i] += A[i][j] * x[j];
    for (int j = 0; j < n; j++)
      y[j] += A[i][j] * t[i];
  }
}

int main(void) {
  const int m = SIZE(M), n = SIZE(N);
  ARRAY(A, m * n);
  ARRAY(x, n);
  ARRAY(y, n);
  ARRAY(t, m);
  TIME(40, kernel(m, n, (void *)A, x, y, t));
  RESULT(y, n);
  FINISH();
}
