// Y = a S V + b Y, for a symmetric S of which the lower half is stored. Each stored element
// serves its own row of Y and, as its mirror image, an earlier one.
#include "classic.h"
enum { H = SCALED(440), W = SCALED(520) };

KERNEL kernel(int h, int w, double a, double b, double Y[DIM(h, H)][DIM(w, W)],
              double S[DIM(h, H)][DIM(h, H)], double V[DIM(h, H)][DIM(w, W)]) {
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++) {
      double own = S[r][r] * V[r][c];
      for (int t = 0; t < r; t++) {
        own += S[r][t] * V[t][c];
        Y[t][c] += S[r][t] * (a * V[r][c]);
      }
      Y[r][c] = a * own + b * Y[r][c];
    }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  ARRAY(Y, h * w);
  ARRAY(S, h * h);
  ARRAY(V, h * w);
  TIME(1, kernel(h, w, 0.75, 1.25, (void *)Y, (void *)S, (void *)V));
  RESULT(Y, h * w);
  FINISH();
}
