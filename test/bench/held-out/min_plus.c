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
  FLOATS(a, n * n);
  FLOATS(b, n * n);
  FLOATS(c, n * n);
  TIME(1, kernel(n, (void *)a, (void *)b, (void *)c));
  RESULT(c, n * n);
  FINISH();
}
