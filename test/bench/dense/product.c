// A product of square matrices in three textbook forms: FORM is update, dot or transposed.
#include "dense.h"
enum { update, dot, transposed };
#ifndef FORM
#define FORM update
#endif

KERNEL kernel(int n, const REAL *a, const REAL *b, REAL *c) {
  if (FORM == update)
    for (int i = 0; i < n; i++)
      for (int k = 0; k < n; k++)
        for (int j = 0; j < n; j++)
          c[i * n + j] += a[i * n + k] * b[k * n + j];
  else
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        REAL sum = 0;
        for (int k = 0; k < n; k++)
          sum += a[i * n + k] * b[FORM == dot ? k * n + j : j * n + k];
        c[i * n + j] = sum;
      }
}

#define GEMM _Generic((REAL)0, float: cblas_sgemm, double: cblas_dgemm)
// A small product is too short for the clock.
#define OFTEN(call) ({ for (int left = 1 + 20000000 / N / N / N; left--;) call; })

int main(void) {
  const int n = SIZE(N);
  VALUES(REAL, a, n * n, 23, 0.043);
  VALUES(REAL, b, n * n, 19, 0.053);
  REAL *c = malloc(sizeof *c * n * n);
  MEASURE(c, n * n, memset(c, 0, sizeof *c * n * n), OFTEN(kernel(n, a, b, c)));
  BESIDE(memset(c, 0, sizeof *c * n * n),
         OFTEN(GEMM(CblasRowMajor, CblasNoTrans, FORM == transposed ? CblasTrans : CblasNoTrans, n, n, n, 1, a, n, b,
                    n, FORM == update, c, n)));
  REPORT();
}
