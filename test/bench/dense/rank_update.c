// The lower half of C += A A'.
#include "dense.h"

KERNEL kernel(int n, int m, const double *a, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < m; k++)
        c[i * n + j] += a[i * m + k] * a[j * m + k];
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(a, n * n);
  ARRAY(c, n * n);
  MEASURE(c, n * n, memset(c, 0, sizeof *c * n * n), kernel(n, n, a, c));
  BESIDE(memset(c, 0, sizeof *c * n * n), cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, n, n, 1, a, n, 1, c, n));
  REPORT();
}
