// The heat equation on a plate with cold edges, by Peaceman and Rachford's scheme. With d2 the second
// difference, (1 - r d2/dy2) half = (1 + r d2/dx2) heat, then the same with x and y exchanged.
// Each line is a tridiagonal system, solved by elimination and back substitution.
#include "classic.h"
enum { STEPS = SCALED(20), N = SCALED(400) };

KERNEL kernel(int steps, int n, double r, double heat[DIM(n, N)][DIM(n, N)],
              double half[DIM(n, N)][DIM(n, N)], double ratio[DIM(n, N)][DIM(n, N)],
              double rest[DIM(n, N)][DIM(n, N)]) {
  for (int step = 0; step < steps; step++) {
    for (int x = 1; x < n - 1; x++) {
      ratio[x][0] = rest[x][0] = 0;
      for (int y = 1; y < n - 1; y++) {
        double known = heat[y][x] + r * (heat[y][x - 1] + heat[y][x + 1] - 2 * heat[y][x]);
        double pivot = 1 + r * (2 - ratio[x][y - 1]);
        ratio[x][y] = r / pivot;
        rest[x][y] = (known + r * rest[x][y - 1]) / pivot;
      }
      half[0][x] = half[n - 1][x] = 0;
      for (int y = n - 2; y > 0; y--)
        half[y][x] = rest[x][y] + ratio[x][y] * half[y + 1][x];
    }
    for (int y = 1; y < n - 1; y++) {
      ratio[y][0] = rest[y][0] = 0;
      for (int x = 1; x < n - 1; x++) {
        double known = half[y][x] + r * (half[y - 1][x] + half[y + 1][x] - 2 * half[y][x]);
        double pivot = 1 + r * (2 - ratio[y][x - 1]);
        ratio[y][x] = r / pivot;
        rest[y][x] = (known + r * rest[y][x - 1]) / pivot;
      }
      heat[y][0] = heat[y][n - 1] = 0;
      for (int x = n - 2; x > 0; x--)
        heat[y][x] = rest[y][x] + ratio[y][x] * heat[y][x + 1];
    }
  }
}

int main(void) {
  const int steps = SIZE(STEPS), n = SIZE(N);
  ARRAY(heat, n * n);
  ARRAY(half, n * n);
  ARRAY(ratio, n * n);
  ARRAY(rest, n * n);
  TIME(1, kernel(steps, n, 0.8, (void *)heat, (void *)half, (void *)ratio, (void *)rest));
  RESULT(heat, n * n);
  FINISH();
}
