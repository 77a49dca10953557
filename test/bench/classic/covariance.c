// Sample covariance of m variables over n observations.
#include "classic.h"
enum { M = SCALED(520), N = SCALED(600) };

KERNEL kernel(int m, int n, double X[DIM(n, N)][DIM(m, M)], double C[DIM(m, M)][DIM(m, M)],
              double mean[DIM(m, M)]) {
  for (int j = 0; j < m; j++) {
    mean[j] = 0;
    for (int i = 0; i < n; i++)
      mean[j] += X[i][j];
    mean[j] /= n;
  }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      X[i][j] -= mean[j];
  for (int a = 0; a < m; a++)
    for (int b = a; b < m; b++) {
      C[a][b] = 0;
      for (int i = 0; i < n; i++)
        C[a][b] += X[i][a] * X[i][b];
      C[a][b] /= n - 1.0;
      C[b][a] = C[a][b];
    }
}

int main(void) {
  const int m = SIZE(M), n = SIZE(N);
  ARRAY(X, n * m);
  ARRAY(C, m * m);
  ARRAY(mean, m);
  TIME(1, kernel(m, n, (void *)X, (void *)C, mean));
  RESULT(C, m * m);
  FINISH();
}
