// Three-point Jacobi smoothing.
#include "classic.h"
enum { STEPS = SCALED(1000), N = SCALED(2000) };

KERNEL kernel(int steps, int n, double A[DIM(n, N)], double B[DIM(n, N)]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      B[i] = 0.33333 * (A[i - 1] + A[i] + A[i + 1]);
    for (int i = 1; i < n - 1; i++)
      A[i] = 0.33333 * (B[i - 1] + B[i] + B[i + 1]);
  }
}

int main(void) {
  const int steps = SIZE(STEPS), n = SIZE(N);
  ARRAY(A, n);
  ARRAY(B, n);
  TIME(40, kernel(steps, n, A, B));
  RESULT(A, n);
  FINISH();
}
