// Average pooling over a run-time window, channel by channel.
#include "../classic/classic.h"
enum { H = SCALED(100), W = SCALED(100), C = SCALED(96), R = 4 };

KERNEL kernel(int h, int w, int c, int r, float in[DIM(h, H)][DIM(w, W)][DIM(c, C)],
              float out[DIM(h, H)][DIM(w, W)][DIM(c, C)]) {
  for (int ch = 0; ch < c; ch++)
    for (int y = 0; y <= h - r; y++)
      for (int x = 0; x <= w - r; x++) {
        float sum = 0;
        for (int dy = 0; dy < r; dy++)
          for (int dx = 0; dx < r; dx++)
            sum += in[y + dy][x + dx][ch];
        out[y][x][ch] = sum / (r * r);
      }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W), c = SIZE(C), r = SIZE(R);
  FLOATS(in, h * w * c);
  FLOATS(out, h * w * c);
  TIME(6, kernel(h, w, c, r, (void *)in, (void *)out));
  RESULT(out, h * w * c);
  FINISH();
}
