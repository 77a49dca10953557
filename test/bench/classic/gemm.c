// Y = a U V + b Y, a row at a time.
#include "classic.h"
enum { H = SCALED(600), W = SCALED(660), P = SCALED(720) };

KERNEL kernel(int h, int w, int p, double a, double b, double Y[DIM(h, H)][DIM(w, W)],
              double U[DIM(h, H)][DIM(p, P)], double V[DIM(p, P)][DIM(w, W)]) {
  for (int r = 0; r < h; r++) {
    for (int c = 0; c < w; c++)
      Y[r][c] *= b;
    for (int t = 0; t < p; t++)
      for (int c = 0; c < w; c++)
        Y[r][c] += a * U[r][t] * V[t][c];
  }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W), p = SIZE(P);
  ARRAY(Y, h * w);
  ARRAY(U, h * p);
  ARRAY(V, p * w);
  TIME(1, kernel(h, w, p, 0.75, 1.25, (void *)Y, (void *)U, (void *)V));
  RESULT(Y, h * w);
  FINISH();
}
