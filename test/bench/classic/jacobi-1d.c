// Repeated smoothing of a line with the binomial weights 1, 2, 1.
#include "classic.h"
enum { STEPS = SCALED(1000), N = SCALED(2000) };

KERNEL kernel(int steps, int n, double even[DIM(n, N)], double odd[DIM(n, N)]) {
  for (int step = 0; step < steps; step++) {
    for (int x = 1; x < n - 1; x++)
      odd[x] = 0.25 * (even[x - 1] + even[x + 1]) + 0.5 * even[x];
    for (int x = 1; x < n - 1; x++)
      even[x] = 0.25 * (odd[x - 1] + odd[x + 1]) + 0.5 * odd[x];
  }
}

int main(void) {
  const int steps = SIZE(STEPS), n = SIZE(N);
  ARRAY(even, n);
  ARRAY(odd, n);
  TIME(40, kernel(steps, n, even, odd));
  RESULT(even, n);
  FINISH();
}
