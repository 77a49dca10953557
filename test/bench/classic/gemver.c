// A rank-two update of A, then x += beta A' y + z and w += alpha A x.
#include "classic.h"
enum { N = SCALED(1000) };

KERNEL kernel(int n, double alpha, double beta, double A[DIM(n, N)][DIM(n, N)],
              double u1[DIM(n, N)], double v1[DIM(n, N)], double u2[DIM(n, N)],
              double v2[DIM(n, N)], double w[DIM(n, N)], double x[DIM(n, N)], double y[DIM(n, N)],
              double z[DIM(n, N)]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      A[i][j] = A[i][j] + u1[i] * v1[j] + u2[i] * v2[j];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      x[i] += beta * A[j][i] * y[j];
  for (int i = 0; i < n; i++)
    x[i] += z[i];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      w[i] += alpha * A[i][j] * x[j];
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(A, n * n);
  ARRAY(u1, n);
  ARRAY(v1, n);
  ARRAY(u2, n);
  ARRAY(v2, n);
  ARRAY(w, n);
  ARRAY(x, n);
  ARRAY(y, n);
  ARRAY(z, n);
  TIME(20, kernel(n, 1.5, 1.2, (void *)A, u1, v1, u2, v2, w, x, y, z));
  RESULT(w, n);
  FINISH();
}
