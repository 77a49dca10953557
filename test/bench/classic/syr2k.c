// The lower half of C = alpha (A B' + B A') + beta C.
#include "classic.h"
enum { N = SCALED(520), M = SCALED(440) };

KERNEL kernel(int n, int m, double alpha, double beta, double C[DIM(n, N)][DIM(n, N)],
              double A[DIM(n, N)][DIM(m, M)], double B[DIM(n, N)][DIM(m, M)]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j <= i; j++)
      C[i][j] *= beta;
    for (int k = 0; k < m; k++)
      for (int j = 0; j <= i; j++)
        C[i][j] += A[j][k] * alpha * B[i][k] + B[j][k] * alpha * A[i][k];
  }
}

int main(void) {
  const int n = SIZE(N), m = SIZE(M);
  ARRAY(C, n * n);
  ARRAY(A, n * m);
  ARRAY(B, n * m);
  TIME(1, kernel(n, m, 1.5, 1.2, (void *)C, (void *)A, (void *)B));
  RESULT(C, n * n);
  FINISH();
}
