// A = L L' row by row: in place, or with -DAPART into a second matrix and with sums in a scalar.
// With -DBY_COLUMNS, each finished column is subtracted from those to its right.
#include "dense.h"
void dpotrf_(const char *, const int *, double *, const int *, int *, size_t);

KERNEL kernel(int n, const double a[n][n], double l[n][n]) {
#ifdef APART
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      double sum = 0;
      for (int k = 0; k < j; k++)
        sum += l[i][k] * l[j][k];
      l[i][j] = i == j ? sqrt(a[i][i] - sum) : (a[i][j] - sum) / l[j][j];
    }
#elif defined(BY_COLUMNS)
  for (int k = 0; k < n; k++) {
    l[k][k] = sqrt(l[k][k]);
    for (int i = k + 1; i < n; i++)
      l[i][k] /= l[k][k];
    for (int j = k + 1; j < n; j++)
      for (int i = j; i < n; i++)
        l[i][j] -= l[i][k] * l[j][k];
  }
#else
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++)
        l[i][j] -= l[i][k] * l[j][k];
      l[i][j] /= l[j][j];
    }
    for (int k = 0; k < i; k++)
      l[i][i] -= l[i][k] * l[i][k];
    l[i][i] = sqrt(l[i][i]);
  }
#endif
}

int main(void) {
  const int n = SIZE(N);
  int status;
  DOMINANT(a, n);
  ARRAY(l, n * n);
  MEASURE(l, n * n, memcpy(l, a, sizeof *a * n * n), kernel(n, (void *)a, (void *)l));
  BESIDE(memcpy(l, a, sizeof *a * n * n), dpotrf_("U", &n, l, &n, &status, 1));
  REPORT();
}
