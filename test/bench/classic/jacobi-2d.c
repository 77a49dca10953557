// Five-point Jacobi smoothing.
#include "classic.h"
enum { STEPS = SCALED(200), N = SCALED(500) };

KERNEL kernel(int steps, int n, double A[DIM(n, N)][DIM(n, N)], double B[DIM(n, N)][DIM(n, N)]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        B[i][j] = 0.2 * (A[i][j] + A[i][j - 1] + A[i][j + 1] + A[i + 1][j] + A[i - 1][j]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        A[i][j] = 0.2 * (B[i][j] + B[i][j - 1] + B[i][j + 1] + B[i + 1][j] + B[i - 1][j]);
  }
}

int main(void) {
  const int steps = SIZE(STEPS), n = SIZE(N);
  ARRAY(A, n * n);
  ARRAY(B, n * n);
  TIME(1, kernel(steps, n, (void *)A, (void *)B));
  RESULT(A, n * n);
  FINISH();
}
