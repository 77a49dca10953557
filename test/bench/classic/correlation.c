// Pearson correlation of m variables over n observations.
#include "classic.h"
enum { M = SCALED(520), N = SCALED(600) };

KERNEL kernel(int m, int n, double X[DIM(n, N)][DIM(m, M)], double R[DIM(m, M)][DIM(m, M)],
              double mean[DIM(m, M)], double spread[DIM(m, M)]) {
  for (int j = 0; j < m; j++) {
    mean[j] = 0;
    for (int i = 0; i < n; i++)
      mean[j] += X[i][j];
    mean[j] /= n;
  }
  for (int j = 0; j < m; j++) {
    spread[j] = 0;
    for (int i = 0; i < n; i++)
      spread[j] += (X[i][j] - mean[j]) * (X[i][j] - mean[j]);
    spread[j] = sqrt(spread[j] / n);
    spread[j] = spread[j] <= 0.1 ? 1 : spread[j];
  }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      X[i][j] = (X[i][j] - mean[j]) / (sqrt(n) * spread[j]);
  for (int a = 0; a < m; a++) {
    R[a][a] = 1;
    for (int b = a + 1; b < m; b++) {
      R[a][b] = 0;
      for (int i = 0; i < n; i++)
        R[a][b] += X[i][a] * X[i][b];
      R[b][a] = R[a][b];
    }
  }
}

int main(void) {
  const int m = SIZE(M), n = SIZE(N);
  ARRAY(X, n * m);
  ARRAY(R, m * m);
  ARRAY(mean, m);
  ARRAY(spread, m);
  TIME(1, kernel(m, n, (void *)X, (void *)R, mean, spread));
  RESULT(R, m * m);
  FINISH();
}
