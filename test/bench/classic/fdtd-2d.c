// Maxwell's equations on Yee's staggered grid: an electric field in the plane, driven along one edge,
// and the magnetic field normal to it. 0.6 is the Courant number.
#include "classic.h"
enum { STEPS = SCALED(200), H = SCALED(400), W = SCALED(480) };

KERNEL kernel(int steps, int h, int w, double along[DIM(h, H)][DIM(w, W)],
              double across[DIM(h, H)][DIM(w, W)], double normal[DIM(h, H)][DIM(w, W)],
              double drive[DIM(steps, STEPS)]) {
  for (int step = 0; step < steps; step++) {
    for (int x = 0; x < w; x++)
      along[0][x] = drive[step];
    for (int y = 1; y < h; y++)
      for (int x = 0; x < w; x++)
        along[y][x] += 0.6 * (normal[y][x] - normal[y - 1][x]);
    for (int y = 0; y < h; y++)
      for (int x = 1; x < w; x++)
        across[y][x] += 0.6 * (normal[y][x - 1] - normal[y][x]);
    for (int y = 0; y < h - 1; y++)
      for (int x = 0; x < w - 1; x++)
        normal[y][x] += 0.6 * ((along[y + 1][x] - along[y][x]) - (across[y][x + 1] - across[y][x]));
  }
}

int main(void) {
  const int steps = SIZE(STEPS), h = SIZE(H), w = SIZE(W);
  ARRAY(along, h * w);
  ARRAY(across, h * w);
  ARRAY(normal, h * w);
  ARRAY(drive, steps);
  TIME(1, kernel(steps, h, w, (void *)along, (void *)across, (void *)normal, drive));
  RESULT(along, h * w);
  RESULT(across, h * w);
  RESULT(normal, h * w);
  FINISH();
}
