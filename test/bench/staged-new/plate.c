// A plate with insulated edges and a fourth-order stencil, copied back from a buffer. Static arrays of double.
#include "staged.h"

enum { ROWS = 2500, COLS = 3100, STEPS = 30 };
double heat[ROWS][COLS], fresh[ROWS][COLS];

KERNEL void kernel(double rate) {
  for (int step = 0; step < STEPS; step++) {
    for (int c = 0; c < COLS; c++) {
      heat[1][c] = heat[2][c], heat[0][c] = heat[3][c];
      heat[ROWS - 2][c] = heat[ROWS - 3][c], heat[ROWS - 1][c] = heat[ROWS - 4][c];
    }
    for (int r = 0; r < ROWS; r++) {
      heat[r][1] = heat[r][2], heat[r][0] = heat[r][3];
      heat[r][COLS - 2] = heat[r][COLS - 3], heat[r][COLS - 1] = heat[r][COLS - 4];
    }
    for (int r = 2; r < ROWS - 2; r++)
      for (int c = 2; c < COLS - 2; c++) {
        double near = heat[r - 1][c] + heat[r + 1][c] + heat[r][c - 1] + heat[r][c + 1];
        double far = heat[r - 2][c] + heat[r + 2][c] + heat[r][c - 2] + heat[r][c + 2];
        fresh[r][c] = heat[r][c] + rate * (16 * near - far - 60 * heat[r][c]);
      }
    for (int r = 2; r < ROWS - 2; r++)
      for (int c = 2; c < COLS - 2; c++) heat[r][c] = fresh[r][c];
  }
}

int main(void) {
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLS; c++) heat[r][c] = fresh[r][c] = 20 + draw(100);
  TIME(1, kernel(0.01));
  digest(heat, sizeof heat);
  FINISH();
}
