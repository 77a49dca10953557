// The softened potential at each of n charges from all the others.
#include "../classic/classic.h"
enum { N = SCALED(3000) };

KERNEL kernel(int n, double x[DIM(n, N)], double y[DIM(n, N)], double q[DIM(n, N)],
              double v[DIM(n, N)]) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < n; j++) {
      double dx = x[i] - x[j], dy = y[i] - y[j];
      sum += q[j] / (dx * dx + dy * dy + 0.01);
    }
    v[i] = sum;
  }
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(x, n);
  ARRAY(y, n);
  ARRAY(q, n);
  ARRAY(v, n);
  TIME(4, kernel(n, x, y, q, v));
  RESULT(v, n);
  FINISH();
}
