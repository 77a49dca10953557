// The shortest way in two hops.
#define ORDER 1000
#include "dense.h"

KERNEL kernel(int n, const float *a, const float *b, float *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float least = INFINITY;
      for (int k = 0; k < n; k++) {
        float way = a[i * n + k] + b[k * n + j];
        least = way < least ? way : least;
      }
      c[i * n + j] = least;
    }
}

int main(void) {
  const int n = SIZE(N);
  VALUES(float, a, n * n, 2003, 0.043);
  VALUES(float, b, n * n, 1901, 0.053);
  FLOATS(c, n * n);
  MEASURE(c, n * n, , kernel(n, a, b, c));
  REPORT();
}
