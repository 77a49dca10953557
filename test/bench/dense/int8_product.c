// Bytes to 32-bit sums: B as it is, or with -DTRANSPOSED as a quantised layer stores it.
#define ORDER 1000
#include "dense.h"

KERNEL kernel(int n, const int8_t *a, const int8_t *b, int32_t *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      int32_t sum = 0;
      for (int k = 0; k < n; k++)
#ifdef TRANSPOSED
        sum += a[i * n + k] * b[j * n + k];
#else
        sum += a[i * n + k] * b[k * n + j];
#endif
      c[i * n + j] = sum;
    }
}

int main(void) {
  const int n = SIZE(N);
  VALUES(int8_t, a, n * n, 255, 1);
  VALUES(int8_t, b, n * n, 256, 1);
  VALUES(int32_t, c, n * n, 2, 1);
  MEASURE(c, n * n, , kernel(n, a, b, c));
  REPORT();
}
