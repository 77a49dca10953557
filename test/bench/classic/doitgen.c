// A change of basis along the last axis of a three-way tensor, in place.
#include "classic.h"
enum { D = SCALED(60), H = SCALED(60), W = SCALED(140) };

KERNEL kernel(int d, int h, int w, double tensor[DIM(d, D)][DIM(h, H)][DIM(w, W)],
              double basis[DIM(w, W)][DIM(w, W)], double fibre[DIM(w, W)]) {
  for (int z = 0; z < d; z++)
    for (int y = 0; y < h; y++) {
      for (int x = 0; x < w; x++) {
        fibre[x] = 0;
        for (int t = 0; t < w; t++)
          fibre[x] += tensor[z][y][t] * basis[t][x];
      }
      for (int x = 0; x < w; x++)
        tensor[z][y][x] = fibre[x];
    }
}

int main(void) {
  const int d = SIZE(D), h = SIZE(H), w = SIZE(W);
  ARRAY(tensor, d * h * w);
  ARRAY(basis, w * w);
  ARRAY(fibre, w);
  TIME(1, kernel(d, h, w, (void *)tensor, (void *)basis, fibre));
  RESULT(tensor, d * h * w);
  FINISH();
}
