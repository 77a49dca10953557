// Flat subscripts: decay along the depth of a batch of volumes, indexed by products of four sizes.
#include "respelled.h"
enum { BATCH = 3, D = SCALED(40), H = SCALED(50), W = SCALED(60) };
#define AT(array, z) SPELLED(array[b * d * h * w + (z) * h * w + y * w + x], array[b][z][y][x])
#define VOLUMES(name) SPELLED(float *name, float (*name)[d][h][w])

KERNEL kernel(int batch, int d, int h, int w, VOLUMES(in), VOLUMES(out)) {
  for (int b = 0; b < batch; b++)
    for (int y = 0; y < h; y++)
      for (int x = 0; x < w; x++)
        for (int z = 1; z < d; z++) AT(out, z) = 0.5f * AT(out, z - 1) + AT(in, z);
}

int main(void) {
  const int batch = SIZE(BATCH), d = SIZE(D), h = SIZE(H), w = SIZE(W);
  FLOATS(in, batch * d * h * w);
  FLOATS(out, batch * d * h * w);
  TIME(250, kernel(batch, d, h, w, (void *)in, (void *)out));
  RESULT(out, batch * d * h * w);
  FINISH();
}
