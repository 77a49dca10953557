// A lagged generator on 64-bit integers, three and eight iterations apart.
#include "../classic/classic.h"
enum { N = SCALED(20000) };

KERNEL kernel(int n, uint64_t x[DIM(n, N)]) {
#ifndef REWRITTEN
  for (int i = 8; i < n; i++)
    x[i] = (x[i - 3] * 5 + x[i - 8]) ^ x[i];
#else
  uint64_t p1 = x[7], p2 = x[6], p3 = x[5], p4 = x[4], p5 = x[3], p6 = x[2], p7 = x[1], p8 = x[0];
  for (int i = 8; i < n; i++) {
    x[i] = (p3 * 5 + p8) ^ x[i];
    p8 = p7, p7 = p6, p6 = p5, p5 = p4, p4 = p3, p3 = p2, p2 = p1, p1 = x[i];
  }
#endif
}

int main(void) {
  const int n = SIZE(N);
  uint64_t *x = malloc(sizeof *x * n);
  for (long at = 0; at < n; at++) x[at] = at * 313 % 251;
  TIME(3000, kernel(n, x));
  RESULT(x, n);
  FINISH();
}
