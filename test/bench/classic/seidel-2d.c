// Each point becomes the mean of its three by three neighbourhood, in place, as in Gauss and Seidel's method.
#include "classic.h"
enum { STEPS = SCALED(30), N = SCALED(500) };

KERNEL kernel(int steps, int n, double grid[DIM(n, N)][DIM(n, N)]) {
#define THREE(row) grid[row][x - 1] + grid[row][x] + grid[row][x + 1]
  for (int step = 0; step < steps; step++)
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        grid[y][x] = (THREE(y - 1) + THREE(y) + THREE(y + 1)) / 9;
}

int main(void) {
  const int steps = SIZE(STEPS), n = SIZE(N);
  ARRAY(grid, n * n);
  TIME(1, kernel(steps, n, (void *)grid));
  RESULT(grid, n * n);
  FINISH();
}
