// A = L U in place without pivoting: by elimination, -DBY_ROWS or -DBY_COLUMNS.
// The library looks for pivots too, and finds each on the diagonal.
#include "dense.h"
void dgetrf_(const int *, const int *, double *, const int *, int *, int *);

KERNEL kernel(int n, double a[n][n]) {
#ifdef BY_ROWS
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++)
        a[i][j] -= a[i][k] * a[k][j];
      a[i][j] /= a[j][j];
    }
    for (int j = i; j < n; j++)
      for (int k = 0; k < i; k++)
        a[i][j] -= a[i][k] * a[k][j];
  }
#elif defined(BY_COLUMNS)
  for (int j = 0; j < n; j++) {
    for (int i = 0; i <= j; i++)
      for (int k = 0; k < i; k++)
        a[i][j] -= a[i][k] * a[k][j];
    for (int i = j + 1; i < n; i++) {
      for (int k = 0; k < j; k++)
        a[i][j] -= a[i][k] * a[k][j];
      a[i][j] /= a[j][j];
    }
  }
#else
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      a[i][k] /= a[k][k];
      for (int j = k + 1; j < n; j++)
        a[i][j] -= a[i][k] * a[k][j];
    }
#endif
}

int main(void) {
  const int n = SIZE(N);
  int *pivots = malloc(sizeof *pivots * n), status;
  DOMINANT(given, n);
  ARRAY(a, n * n);
  MEASURE(a, n * n, memcpy(a, given, sizeof *a * n * n), kernel(n, (void *)a));
  BESIDE(memcpy(a, given, sizeof *a * n * n), dgetrf_(&n, &n, a, &n, pivots, &status));
  REPORT();
}
