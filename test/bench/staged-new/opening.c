// Morphological opening by a 3 by 3 square, as four separable passes. Unsigned shorts, size_t counters.
#include "staged.h"

#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define MOST(a, b) ((a) > (b) ? (a) : (b))

KERNEL int kernel(size_t h, size_t w, const uint16_t in[h][w], uint16_t out[h][w]) {
  uint16_t(*a)[w] = malloc(h * sizeof *a), (*b)[w] = malloc(h * sizeof *b), (*c)[w] = malloc(h * sizeof *c);
  int ready = a && b && c && h > 4 && w > 4;
  if (ready) {
    for (size_t y = 0; y < h; y++)
      for (size_t x = 1; x < w - 1; x++) a[y][x] = LEAST(LEAST(in[y][x - 1], in[y][x]), in[y][x + 1]);
    for (size_t y = 1; y < h - 1; y++)
      for (size_t x = 1; x < w - 1; x++) b[y][x] = LEAST(LEAST(a[y - 1][x], a[y][x]), a[y + 1][x]);
    for (size_t y = 1; y < h - 1; y++)
      for (size_t x = 2; x < w - 2; x++) c[y][x] = MOST(MOST(b[y][x - 1], b[y][x]), b[y][x + 1]);
    for (size_t y = 2; y < h - 2; y++)
      for (size_t x = 2; x < w - 2; x++) out[y][x] = MOST(MOST(c[y - 1][x], c[y][x]), c[y + 1][x]);
  }
  free(a), free(b), free(c);
  return ready;
}

int main(void) {
  SIZE(h, 4000); SIZE(w, 5000);
  ARRAY(uint16_t, in, h * w, draw(4096));
  ARRAY(uint16_t, out, h * w, 1);
  TIME(5, hash += kernel(h, w, (void *)in, (void *)out));
  RESULT(out, h * w);
  FINISH();
}
