// A recurrence on every second element, two and seven iterations apart.
#include "../classic/classic.h"
enum { N = SCALED(20000) };

KERNEL kernel(int n, double x[DIM(n, N)]) {
  for (int i = 14; i < n; i += 2)
    x[i] = 0.25 * x[i - 4] + 0.125 * x[i - 14] + 0.625 * x[i];
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(x, n);
  TIME(3000, kernel(n, x));
  RESULT(x, n);
  FINISH();
}
