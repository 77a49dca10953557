// C = alpha A B + beta C, for a symmetric A of which the lower half is stored.
#include "classic.h"
enum { M = SCALED(440), N = SCALED(520) };

KERNEL kernel(int m, int n, double alpha, double beta, double C[DIM(m, M)][DIM(n, N)],
              double A[DIM(m, M)][DIM(m, M)], double B[DIM(m, M)][DIM(n, N)]) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      double below = 0;
      for (int k = 0; k < i; k++) {
        C[k][j] += alpha * B[i][j] * A[i][k];
        below += B[k][j] * A[i][k];
      }
      C[i][j] = beta * C[i][j] + alpha * B[i][j] * A[i][i] + alpha * below;
    }
}

int main(void) {
  const int m = SIZE(M), n = SIZE(N);
  ARRAY(C, m * n);
  ARRAY(A, m * m);
  ARRAY(B, m * n);
  TIME(1, kernel(m, n, 1.5, 1.2, (void *)C, (void *)A, (void *)B));
  RESULT(C, m * n);
  FINISH();
}
