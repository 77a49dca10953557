// A dense convolution layer in HWC layout, with ReLU.
#include "../classic/classic.h"
enum { H = SCALED(40), W = SCALED(40), C = SCALED(40), F = SCALED(64), R = 3 };

KERNEL kernel(int h, int w, int c, int f, int r, float in[DIM(h, H)][DIM(w, W)][DIM(c, C)],
              float wt[DIM(r, R)][DIM(r, R)][DIM(c, C)][DIM(f, F)],
              float out[DIM(h, H)][DIM(w, W)][DIM(f, F)]) {
  for (int o = 0; o < f; o++)
    for (int y = 0; y <= h - r; y++)
      for (int x = 0; x <= w - r; x++) {
        float sum = -80;
        for (int dy = 0; dy < r; dy++)
          for (int dx = 0; dx < r; dx++)
            for (int i = 0; i < c; i++)
              sum += in[y + dy][x + dx][i] * wt[dy][dx][i][o];
        out[y][x][o] = sum > 0 ? sum : 0;
      }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W), c = SIZE(C), f = SIZE(F), r = SIZE(R);
  FLOATS(in, h * w * c);
  FLOATS(wt, r * r * c * f);
  FLOATS(out, h * w * f);
  TIME(3, kernel(h, w, c, f, r, (void *)in, (void *)wt, (void *)out));
  RESULT(out, h * w * f);
  FINISH();
}
