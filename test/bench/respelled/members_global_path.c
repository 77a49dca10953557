// Members: the cheapest monotone path through a grid of costs, with sizes and arrays in globals.
#include "respelled.h"
enum { H = SCALED(600), W = SCALED(800) };
int height, width, *cost, *best;

KERNEL kernel(void) {
#ifdef CLEAN
  const int h = height, w = width;
#else
#define h height
#define w width
#endif
  for (int y = 1; y < h; y++)
    for (int x = 1; x < w; x++) {
      int up = best[(y - 1) * w + x], left = best[y * w + x - 1];
      best[y * w + x] = (up < left ? up : left) * 3 / 4 + cost[y * w + x];
    }
}

int main(void) {
  height = SIZE(H), width = SIZE(W);
  INTEGERS(int, costs, height * width, 100);
  INTEGERS(int, paths, height * width, 50);
  cost = costs, best = paths;
  TIME(100, kernel());
  RESULT(best, height * width);
  FINISH();
}
