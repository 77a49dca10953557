// One bad statement: each time step reports its progress. The clean form reports afterwards.
#include "respelled.h"
enum { STEPS = 60, H = SCALED(500), W = SCALED(600) };
static volatile int reported;
__attribute__((noinline)) static void report(int step) { reported = step; }

KERNEL kernel(int steps, int h, int w, const double *rain, double *flow) {
  for (int step = 0; step < steps; step++) {
    for (int x = 0; x < w; x++)
      for (int y = 1; y < h; y++) flow[y * w + x] = 0.5 * (flow[y * w + x] + flow[(y - 1) * w + x]) + rain[y * w + x];
    SPELLED(report(step), );
  }
  report(steps - 1);
}

int main(void) {
  const int steps = SIZE(STEPS), h = SIZE(H), w = SIZE(W);
  ARRAY(rain, h * w);
  ARRAY(flow, h * w);
  TIME(2, kernel(steps, h, w, rain, flow));
  RESULT(flow, h * w);
  FINISH();
}
