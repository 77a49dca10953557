// A backward recurrence on floats, three and five iterations apart.
#include "../classic/classic.h"
enum { N = SCALED(20000) };

KERNEL kernel(int n, float x[DIM(n, N)]) {
#ifndef REWRITTEN
  for (int i = n - 6; i >= 0; i--)
    x[i] = 0.25f * x[i + 3] + 0.125f * x[i + 5] + 0.625f * x[i];
#else
  float p1 = x[n - 5], p2 = x[n - 4], p3 = x[n - 3], p4 = x[n - 2], p5 = x[n - 1];
  for (int i = n - 6; i >= 0; i--) {
    x[i] = 0.25f * p3 + 0.125f * p5 + 0.625f * x[i];
    p5 = p4, p4 = p3, p3 = p2, p2 = p1, p1 = x[i];
  }
#endif
}

int main(void) {
  const int n = SIZE(N);
  FLOATS(x, n);
  TIME(1500, kernel(n, x));
  RESULT(x, n);
  FINISH();
}
