// L X = B for many right-hand sides, in place.
#include "dense.h"

KERNEL kernel(int n, int m, const double *l, double *b) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      double rest = b[i * m + j];
      for (int k = 0; k < i; k++)
        rest -= l[i * n + k] * b[k * m + j];
      b[i * m + j] = rest / l[i * n + i];
    }
}

int main(void) {
  const int n = SIZE(N);
  DOMINANT(l, n);
  ARRAY(given, n * n);
  ARRAY(b, n * n);
  MEASURE(b, n * n, memcpy(b, given, sizeof *b * n * n), kernel(n, n, l, b));
  BESIDE(memcpy(b, given, sizeof *b * n * n),
         cblas_dtrsm(CblasRowMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1, l, n, b, n));
  REPORT();
}
