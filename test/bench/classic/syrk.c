// The lower half of C = alpha A A' + beta C.
#include "classic.h"
enum { N = SCALED(620), M = SCALED(520) };

KERNEL kernel(int n, int m, double alpha, double beta, double C[DIM(n, N)][DIM(n, N)],
              double A[DIM(n, N)][DIM(m, M)]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j <= i; j++)
      C[i][j] *= beta;
    for (int k = 0; k < m; k++)
      for (int j = 0; j <= i; j++)
        C[i][j] += alpha * A[i][k] * A[j][k];
  }
}

int main(void) {
  const int n = SIZE(N), m = SIZE(M);
  ARRAY(C, n * n);
  ARRAY(A, n * m);
  TIME(1, kernel(n, m, 1.5, 1.2, (void *)C, (void *)A));
  RESULT(C, n * n);
  FINISH();
}
