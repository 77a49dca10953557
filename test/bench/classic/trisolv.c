// Solves L x = b by forward substitution.
#include "classic.h"
enum { N = SCALED(1200) };

KERNEL kernel(int n, double L[DIM(n, N)][DIM(n, N)], double x[DIM(n, N)], double b[DIM(n, N)]) {
  for (int i = 0; i < n; i++) {
    x[i] = b[i];
    for (int j = 0; j < i; j++)
      x[i] -= L[i][j] * x[j];
    x[i] /= L[i][i];
  }
}

int main(void) {
  const int n = SIZE(N);
  DOMINANT(L, n);
  ARRAY(x, n);
  ARRAY(b, n);
  TIME(60, kernel(n, (void *)L, x, b));
  RESULT(x, n);
  FINISH();
}
