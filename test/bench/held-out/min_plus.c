// A product over the (min, +) semiring.
#include "../classic/classic.h"
enum { N = SCALED(400) };

KERNEL kernel(int n, float a[DIM(n, N)][DIM(n, N)], float b[DIM(n, N)][DIM(n, N)],
              float c[DIM(n, N)][DIM(n, N)]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float best = c[i][j];
      for (int k = 0; k < n; k++)
        if (a[i][k] + b[k][j] < best)
          best = a[i][k] + b[k][j];
      c[i][j] = best;
    }
}

int main(void) {
  const int n = SIZE(N);
  float *a = malloc(sizeof *a * n * n);
  for (long at = 0; at < n * n; at++) a[at] = at * 313 % 251 / 251.0f;
  float *b = malloc(sizeof *b * n * n);
  for (long at = 0; at < n * n; at++) b[at] = at * 313 % 251 / 251.0f;
  float *c = malloc(sizeof *c * n * n);
  for (long at = 0; at < n * n; at++) c[at] = at * 313 % 251 / 251.0f;
  TIME(1, kernel(n, (void *)a, (void *)b, (void *)c));
  RESULT(c, n * n);
  FINISH();
}
