// The wave equation in a box, with three rotating buffers and a velocity field. Float.
#include "staged.h"

KERNEL void kernel(int steps, int nz, int ny, int nx, float (*past)[ny][nx], float (*present)[ny][nx],
                   float (*next)[ny][nx], float (*speed)[ny][nx]) {
  for (int t = 0; t < steps; t++) {
    for (int z = 1; z < nz - 1; z++)
      for (int y = 1; y < ny - 1; y++)
        for (int x = 1; x < nx - 1; x++) {
          float here = present[z][y][x];
          float around = present[z - 1][y][x] + present[z + 1][y][x] + present[z][y - 1][x] +
                         present[z][y + 1][x] + present[z][y][x - 1] + present[z][y][x + 1];
          next[z][y][x] = 2 * here - past[z][y][x] + speed[z][y][x] * (around - 6 * here);
        }
    float(*oldest)[ny][nx] = past;
    past = present, present = next, next = oldest;
  }
}

int main(void) {
  SIZE(steps, 30); SIZE(nz, 200); SIZE(ny, 210); SIZE(nx, 250);
  long count = (long)nz * ny * nx;
  ARRAY(float, a, count, draw(100) * 0.01f);
  ARRAY(float, b, count, a[at]);
  ARRAY(float, c, count, a[at]);
  ARRAY(float, speed, count, 0.1f + draw(100) * 0.001f);
  TIME(1, kernel(steps, nz, ny, nx, (void *)a, (void *)b, (void *)c, (void *)speed));
  RESULT(a, count);
  RESULT(b, count);
  FINISH();
}
