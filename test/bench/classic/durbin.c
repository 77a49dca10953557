// The Levinson-Durbin recursion for a Toeplitz system.
#include "classic.h"
enum { N = SCALED(4000) };

KERNEL kernel(int n, double r[DIM(n, N)], double y[DIM(n, N)], double z[DIM(n, N)]) {
  double alpha = -r[0], beta = 1;
  y[0] = alpha;
  for (int k = 1; k < n; k++) {
    beta *= 1 - alpha * alpha;
    double sum = 0;
    for (int i = 0; i < k; i++)
      sum += r[k - i - 1] * y[i];
    alpha = -(r[k] + sum) / beta;
    for (int i = 0; i < k; i++)
      z[i] = y[i] + alpha * y[k - i - 1];
    for (int i = 0; i < k; i++)
      y[i] = z[i];
    y[k] = alpha;
  }
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(r, n);
  ARRAY(y, n);
  ARRAY(z, n);
  TIME(5, kernel(n, r, y, z));
  RESULT(y, n);
  FINISH();
}
