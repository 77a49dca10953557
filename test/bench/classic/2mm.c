// Y = a (U V) Z + b Y.
#include "classic.h"
enum { H = SCALED(340), P = SCALED(420), Q = SCALED(380), W = SCALED(460) };

KERNEL kernel(int h, int p, int q, int w, double a, double b, double U[DIM(h, H)][DIM(p, P)],
              double V[DIM(p, P)][DIM(q, Q)], double Z[DIM(q, Q)][DIM(w, W)],
              double UV[DIM(h, H)][DIM(q, Q)], double Y[DIM(h, H)][DIM(w, W)]) {
  for (int r = 0; r < h; r++)
    for (int c = 0; c < q; c++) {
      UV[r][c] = 0;
      for (int t = 0; t < p; t++)
        UV[r][c] += U[r][t] * V[t][c];
    }
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++) {
      Y[r][c] *= b;
      for (int t = 0; t < q; t++)
        Y[r][c] += a * UV[r][t] * Z[t][c];
    }
}

int main(void) {
  const int h = SIZE(H), p = SIZE(P), q = SIZE(Q), w = SIZE(W);
  ARRAY(U, h * p);
  ARRAY(V, p * q);
  ARRAY(Z, q * w);
  ARRAY(UV, h * q);
  ARRAY(Y, h * w);
  TIME(1, kernel(h, p, q, w, 0.75, 1.25, (void *)U, (void *)V, (void *)Z, (void *)UV, (void *)Y));
  RESULT(Y, h * w);
  FINISH();
}
