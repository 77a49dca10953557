// The two products of a biconjugate gradient step, K u and K' v, in one pass over K.
#include "classic.h"
enum { H = SCALED(1100), W = SCALED(900) };

KERNEL kernel(int h, int w, double K[DIM(h, H)][DIM(w, W)], double u[DIM(w, W)],
              double v[DIM(h, H)], double Ku[DIM(h, H)], double Kv[DIM(w, W)]) {
  for (int c = 0; c < w; c++)
    Kv[c] = 0;
  for (int r = 0; r < h; r++) {
    Ku[r] = 0;
    for (int c = 0; c < w; c++) {
      Ku[r] += K[r][c] * u[c];
      Kv[c] += K[r][c] * v[r];
    }
  }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  ARRAY(K, h * w);
  ARRAY(u, w);
  ARRAY(v, h);
  ARRAY(Ku, h);
  ARRAY(Kv, w);
  TIME(40, kernel(h, w, (void *)K, u, v, Ku, Kv));
  RESULT(Ku, h);
  RESULT(Kv, w);
  FINISH();
}
