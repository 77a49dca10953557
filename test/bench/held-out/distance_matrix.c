// Manhattan distances between all pairs of rows.
#include "../classic/classic.h"
enum { N = SCALED(700), D = SCALED(128) };

KERNEL kernel(int n, int d, float p[DIM(n, N)][DIM(d, D)], float out[DIM(n, N)][DIM(n, N)]) {
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++) {
      float sum = 0;
      for (int k = 0; k < d; k++)
        sum += fabsf(p[a][k] - p[b][k]);
      out[a][b] = sum;
    }
}

int main(void) {
  const int n = SIZE(N), d = SIZE(D);
  FLOATS(p, n * d);
  FLOATS(out, n * n);
  TIME(1, kernel(n, d, (void *)p, (void *)out));
  RESULT(out, n * n);
  FINISH();
}
