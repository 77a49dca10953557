// Run-time strides: a polynomial at the points of a vector with increments, as in BLAS. Both are 1.
#include "respelled.h"
enum { N = SCALED(30000), DEGREE = 32 };

KERNEL kernel(int n, int degree, const double *c, const double *x, int x_step, double *y, int y_step) {
  for (int i = 0; i < n; i++) {
    double value = 0;
    for (int k = 0; k < degree; k++) value = value * x[i * SPELLED(x_step, 1)] + c[k];
    y[i * SPELLED(y_step, 1)] = value;
  }
}

int main(void) {
  const int n = SIZE(N), degree = SIZE(DEGREE);
  ARRAY(c, degree);
  ARRAY(x, n);
  ARRAY(y, n);
  TIME(150, kernel(n, degree, c, x, SIZE(1), y, SIZE(1)));
  RESULT(y, n);
  FINISH();
}
