// Linear prediction by the Levinson-Durbin recursion. lag[k] is the autocorrelation at distance k + 1.
#include "classic.h"
enum { N = SCALED(4000) };

KERNEL kernel(int n, double lag[DIM(n, N)], double taps[DIM(n, N)], double next[DIM(n, N)]) {
  double error = 1;
  for (int order = 0; order < n; order++) {
    double miss = lag[order];
    for (int t = 0; t < order; t++)
      miss -= taps[t] * lag[order - 1 - t];
    double reflection = miss / error;
    for (int t = 0; t < order; t++)
      next[t] = taps[t] - reflection * taps[order - 1 - t];
    for (int t = 0; t < order; t++)
      taps[t] = next[t];
    taps[order] = reflection;
    error -= reflection * miss;
  }
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(lag, n);
  ARRAY(taps, n);
  ARRAY(next, n);
  TIME(5, kernel(n, lag, taps, next));
  RESULT(taps, n);
  FINISH();
}
