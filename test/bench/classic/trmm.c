// B = alpha A' B, for a unit lower triangular A.
#include "classic.h"
enum { M = SCALED(500), N = SCALED(580) };

KERNEL kernel(int m, int n, double alpha, double A[DIM(m, M)][DIM(m, M)],
              double B[DIM(m, M)][DIM(n, N)]) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      for (int k = i + 1; k < m; k++)
        B[i][j] += A[k][i] * B[k][j];
      B[i][j] *= alpha;
    }
}

int main(void) {
  const int m = SIZE(M), n = SIZE(N);
  ARRAY(A, m * m);
  ARRAY(B, m * n);
  TIME(1, kernel(m, n, 1.5, (void *)A, (void *)B));
  RESULT(B, m * n);
  FINISH();
}
