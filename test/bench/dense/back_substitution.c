// U X = B for many right-hand sides, in place. Each finished row is subtracted from those above
// it. With -DBY_ROWS, a row's sum starts at the row finished last, so no two rows can share a block.
#include "dense.h"

KERNEL kernel(int n, int m, const double *u, double *b) {
  for (int j = 0; j < m; j++)
#ifdef BY_ROWS
    for (int i = n - 1; i >= 0; i--) {
      double rest = b[i * m + j];
      for (int k = i + 1; k < n; k++)
        rest -= u[i * n + k] * b[k * m + j];
      b[i * m + j] = rest / u[i * n + i];
    }
#else
    for (int k = n - 1; k >= 0; k--) {
      b[k * m + j] /= u[k * n + k];
      for (int i = 0; i < k; i++)
        b[i * m + j] -= u[i * n + k] * b[k * m + j];
    }
#endif
}

int main(void) {
  const int n = SIZE(N);
  DOMINANT(u, n);
  ARRAY(given, n * n);
  ARRAY(b, n * n);
  MEASURE(b, n * n, memcpy(b, given, sizeof *b * n * n), kernel(n, n, u, b));
  BESIDE(memcpy(b, given, sizeof *b * n * n),
         cblas_dtrsm(CblasRowMajor, CblasLeft, CblasUpper, CblasNoTrans, CblasNonUnit, n, n, 1, u, n, b, n));
  REPORT();
}
