// Pragmas: a recursive filter down each column, whose inner loop asks to be unrolled.
#include "respelled.h"
enum { H = SCALED(500), W = SCALED(700) };

KERNEL kernel(int h, int w, const float *in, float *out) {
  for (int x = 0; x < w; x++) {
    float state = 0;
    SPELLED(_Pragma("clang loop unroll_count(8)"), )
    for (int y = 0; y < h; y++) out[y * w + x] = state = 0.9f * state + in[y * w + x];
  }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  FLOATS(in, h * w);
  FLOATS(out, h * w);
  TIME(200, kernel(h, w, in, out));
  RESULT(out, h * w);
  FINISH();
}
