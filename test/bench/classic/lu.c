// A = L U without pivoting, row by row and in place.
#include "classic.h"
enum { N = SCALED(620) };

KERNEL kernel(int n, double A[DIM(n, N)][DIM(n, N)]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++)
        A[i][j] -= A[i][k] * A[k][j];
      A[i][j] /= A[j][j];
    }
    for (int j = i; j < n; j++)
      for (int k = 0; k < i; k++)
        A[i][j] -= A[i][k] * A[k][j];
  }
}

int main(void) {
  const int n = SIZE(N);
  DOMINANT(A, n);
  TIME(1, kernel(n, (void *)A));
  RESULT(A, n * n);
  FINISH();
}
