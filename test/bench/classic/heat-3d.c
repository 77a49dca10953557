// The heat equation in a cube by forward Euler: each point moves towards its six neighbours.
#include "classic.h"
enum { STEPS = SCALED(80), N = SCALED(80) };

KERNEL kernel(int steps, int n, double even[DIM(n, N)][DIM(n, N)][DIM(n, N)],
              double odd[DIM(n, N)][DIM(n, N)][DIM(n, N)]) {
  for (int step = 0; step < steps; step++) {
    for (int z = 1; z < n - 1; z++)
      for (int y = 1; y < n - 1; y++)
        for (int x = 1; x < n - 1; x++)
          odd[z][y][x] = 0.4 * even[z][y][x] +
                         0.1 * (even[z][y][x - 1] + even[z][y][x + 1] + even[z][y - 1][x] +
                                even[z][y + 1][x] + even[z - 1][y][x] + even[z + 1][y][x]);
    for (int z = 1; z < n - 1; z++)
      for (int y = 1; y < n - 1; y++)
        for (int x = 1; x < n - 1; x++)
          even[z][y][x] = 0.4 * odd[z][y][x] +
                         0.1 * (odd[z][y][x - 1] + odd[z][y][x + 1] + odd[z][y - 1][x] +
                                odd[z][y + 1][x] + odd[z - 1][y][x] + odd[z + 1][y][x]);
  }
}

int main(void) {
  const int steps = SIZE(STEPS), n = SIZE(N);
  ARRAY(even, n * n * n);
  ARRAY(odd, n * n * n);
  TIME(1, kernel(steps, n, (void *)even, (void *)odd));
  RESULT(even, n * n * n);
  FINISH();
}
