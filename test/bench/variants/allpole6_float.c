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
  float *a = malloc(sizeof *a * nf * len);
  for (long at = 0; at < nf * len; at++) a[at] = at * 313 % 251 / 251.0f;
  float *e = malloc(sizeof *e * nf * len);
  for (long at = 0; at < nf * len; at++) e[at] = at * 313 % 251 / 251.0f;
  float *y = malloc(sizeof *y * nf * len);
  for (long at = 0; at < nf * len; at++) y[at] = at * 313 % 251 / 251.0f;
  TIME(80, kernel(nf, len, (void *)a, (void *)e, (void *)y));
  RESULT(y, nf * len);
  FINISH();
}
