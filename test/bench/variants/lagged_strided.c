// A recurrence on every second element, two and seven iterations apart.
#include "../classic/classic.h"
enum { N = SCALED(20000) };

KERNEL kernel(int n, double x[DIM(n, N)]) {
#ifndef REWRITTEN
  for (int i = 14; i < n; i += 2)
    x[i] = 0.25 * x[i - 4] + 0.125 * x[i - 14] + 0.625 * x[i];
#else
  double p1 = x[12], p2 = x[10], p3 = x[8], p4 = x[6], p5 = x[4], p6 = x[2], p7 = x[0];
  for (int i = 14; i < n; i += 2) {
    x[i] = 0.25 * p2 + 0.125 * p7 + 0.625 * x[i];
    p7 = p6, p6 = p5, p5 = p4, p4 = p3, p3 = p2, p2 = p1, p1 = x[i];
  }
#endif
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(x, n);
  TIME(3000, kernel(n, x));
  RESULT(x, n);
  FINISH();
}
