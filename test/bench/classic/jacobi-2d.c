// Laplace's equation by Jacobi's method, damped by one half.
#include "classic.h"
enum { STEPS = SCALED(200), N = SCALED(500) };

KERNEL kernel(int steps, int n, double even[DIM(n, N)][DIM(n, N)],
              double odd[DIM(n, N)][DIM(n, N)]) {
  for (int step = 0; step < steps; step++) {
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        odd[y][x] = 0.5 * even[y][x] +
                    0.125 * (even[y - 1][x] + even[y][x - 1] + even[y][x + 1] + even[y + 1][x]);
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        even[y][x] = 0.5 * odd[y][x] +
                    0.125 * (odd[y - 1][x] + odd[y][x - 1] + odd[y][x + 1] + odd[y + 1][x]);
  }
}

int main(void) {
  const int steps = SIZE(STEPS), n = SIZE(N);
  ARRAY(even, n * n);
  ARRAY(odd, n * n);
  TIME(1, kernel(steps, n, (void *)even, (void *)odd));
  RESULT(even, n * n);
  FINISH();
}
