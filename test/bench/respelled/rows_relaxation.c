// Row pointers: a Gauss-Seidel sweep over a double **.
#include "respelled.h"
enum { H = SCALED(500), W = SCALED(600) };

KERNEL kernel(int h, int w, SPELLED(double **grid, double (*grid)[w]), SPELLED(double **load, double (*load)[w])) {
  for (int y = 1; y < h - 1; y++)
    for (int x = 1; x < w - 1; x++)
      grid[y][x] = 0.25 * (grid[y - 1][x] + grid[y][x - 1] + grid[y][x + 1] + grid[y + 1][x] - load[y][x]);
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  ARRAY(grid, h * w);
  ARRAY(load, h * w);
  ROWS(double, grid_rows, grid, h, w);
  ROWS(double, load_rows, load, h, w);
  TIME(60, kernel(h, w, SPELLED(grid_rows, (void *)grid), SPELLED(load_rows, (void *)load)));
  RESULT(grid, h * w);
  FINISH();
}
