// One polynomial at many points.
#include "../classic/classic.h"
enum { N = SCALED(50000), DEGREE = 48 };

KERNEL kernel(int n, int degree, double x[DIM(n, N)], double c[DIM(degree, DEGREE)],
              double y[DIM(n, N)]) {
  for (int i = 0; i < n; i++) {
    double value = 0;
    for (int k = degree - 1; k >= 0; k--)
      value = value * x[i] + c[k];
    y[i] = value;
  }
}

int main(void) {
  const int n = SIZE(N), degree = SIZE(DEGREE);
  ARRAY(x, n);
  ARRAY(c, degree);
  ARRAY(y, n);
  TIME(15, kernel(n, degree, x, c, y));
  RESULT(y, n);
  FINISH();
}
