// A = Q R by modified Gram-Schmidt.
#include "classic.h"
enum { M = SCALED(440), N = SCALED(380) };

KERNEL kernel(int m, int n, double A[DIM(m, M)][DIM(n, N)], double R[DIM(n, N)][DIM(n, N)],
              double Q[DIM(m, M)][DIM(n, N)]) {
  for (int k = 0; k < n; k++) {
    double norm = 0;
    for (int i = 0; i < m; i++)
      norm += A[i][k] * A[i][k];
    R[k][k] = sqrt(norm);
    for (int i = 0; i < m; i++)
      Q[i][k] = A[i][k] / R[k][k];
    for (int j = k + 1; j < n; j++) {
      R[k][j] = 0;
      for (int i = 0; i < m; i++)
        R[k][j] += Q[i][k] * A[i][j];
      for (int i = 0; i < m; i++)
        A[i][j] -= Q[i][k] * R[k][j];
    }
  }
}

int main(void) {
  const int m = SIZE(M), n = SIZE(N);
  ARRAY(A, m * n);
  ARRAY(R, n * n);
  ARRAY(Q, m * n);
  TIME(1, kernel(m, n, (void *)A, (void *)R, (void *)Q));
  RESULT(R, n * n);
  RESULT(Q, m * n);
  FINISH();
}
