// Y = a L' Y in place, for a lower triangular L with ones on its diagonal.
#include "classic.h"
enum { H = SCALED(500), W = SCALED(580) };

KERNEL kernel(int h, int w, double a, double L[DIM(h, H)][DIM(h, H)],
              double Y[DIM(h, H)][DIM(w, W)]) {
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++) {
      for (int t = r + 1; t < h; t++)
        Y[r][c] += L[t][r] * Y[t][c];
      Y[r][c] *= a;
    }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  ARRAY(L, h * h);
  ARRAY(Y, h * w);
  TIME(1, kernel(h, w, 0.75, (void *)L, (void *)Y));
  RESULT(Y, h * w);
  FINISH();
}
