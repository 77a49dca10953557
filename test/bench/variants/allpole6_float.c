// A sixth-order all-pole filter on floats.
#include "../classic/classic.h"
enum { NF = SCALED(200), LEN = SCALED(1000) };

KERNEL kernel(int nf, int len, float a[DIM(nf, NF)][DIM(len, LEN)],
              float e[DIM(nf, NF)][DIM(len, LEN)], float y[DIM(nf, NF)][DIM(len, LEN)]) {
  for (int f = 0; f < nf; f++)
    for (int t = 6; t < len; t++)
      y[f][t] = e[f][t] + (a[f][5] * y[f][t - 6] + a[f][4] * y[f][t - 5] - a[f][3] * y[f][t - 4] -
                           a[f][2] * y[f][t - 3] + a[f][1] * y[f][t - 2] - a[f][0] * y[f][t - 1]) * 0.125f;
}

int main(void) {
  const int nf = SIZE(NF), len = SIZE(LEN);
  FLOATS(a, nf * len);
  FLOATS(e, nf * len);
  FLOATS(y, nf * len);
  TIME(80, kernel(nf, len, (void *)a, (void *)e, (void *)y));
  RESULT(y, nf * len);
  FINISH();
}
