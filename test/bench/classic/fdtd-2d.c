// Yee's scheme for a transverse electric field in two dimensions.
#include "classic.h"
enum { STEPS = SCALED(200), NX = SCALED(400), NY = SCALED(480) };

KERNEL kernel(int steps, int nx, int ny, double ex[DIM(nx, NX)][DIM(ny, NY)],
              double ey[DIM(nx, NX)][DIM(ny, NY)], double hz[DIM(nx, NX)][DIM(ny, NY)],
              double source[DIM(steps, STEPS)]) {
  for (int t = 0; t < steps; t++) {
    for (int j = 0; j < ny; j++)
      ey[0][j] = source[t];
    for (int i = 1; i < nx; i++)
      for (int j = 0; j < ny; j++)
        ey[i][j] -= 0.5 * (hz[i][j] - hz[i - 1][j]);
    for (int i = 0; i < nx; i++)
      for (int j = 1; j < ny; j++)
        ex[i][j] -= 0.5 * (hz[i][j] - hz[i][j - 1]);
    for (int i = 0; i < nx - 1; i++)
      for (int j = 0; j < ny - 1; j++)
        hz[i][j] -= 0.7 * (ex[i][j + 1] - ex[i][j] + ey[i + 1][j] - ey[i][j]);
  }
}

int main(void) {
  const int steps = SIZE(STEPS), nx = SIZE(NX), ny = SIZE(NY);
  ARRAY(ex, nx * ny);
  ARRAY(ey, nx * ny);
  ARRAY(hz, nx * ny);
  ARRAY(source, steps);
  TIME(1, kernel(steps, nx, ny, (void *)ex, (void *)ey, (void *)hz, source));
  RESULT(ex, nx * ny);
  RESULT(ey, nx * ny);
  RESULT(hz, nx * ny);
  FINISH();
}
