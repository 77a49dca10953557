// C[a][b][c] += A[a][k][l] B[l][b][k][c]: three free indices and two that are summed.
#define ORDER 60
#include "dense.h"

KERNEL kernel(int n, int m, double A[n][m][m], double B[m][n][m][n], double C[n][n][n]) {
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++)
      for (int c = 0; c < n; c++)
        for (int k = 0; k < m; k++)
          for (int l = 0; l < m; l++)
            C[a][b][c] += A[a][k][l] * B[l][b][k][c];
}

int main(void) {
  const int n = SIZE(N + N / 2), m = SIZE(N / 2);
  ARRAY(A, n * m * m);
  ARRAY(B, m * n * m * n);
  ARRAY(C, n * n * n);
  MEASURE(C, n * n * n, memset(C, 0, sizeof *C * n * n * n), kernel(n, m, (void *)A, (void *)B, (void *)C));
  REPORT();
}
