// Double exponential smoothing of each column.
#include "../classic/classic.h"
enum { N = SCALED(900), M = SCALED(700) };

KERNEL kernel(int n, int m, double in[DIM(n, N)][DIM(m, M)], double out[DIM(n, N)][DIM(m, M)]) {
  for (int j = 0; j < m; j++) {
    double level = in[0][j], trend = 0;
    for (int i = 1; i < n; i++) {
      double next = 0.3 * in[i][j] + 0.7 * (level + trend);
      trend = 0.1 * (next - level) + 0.9 * trend;
      level = next;
      out[i][j] = level + trend;
    }
  }
}

int main(void) {
  const int n = SIZE(N), m = SIZE(M);
  ARRAY(in, n * m);
  ARRAY(out, n * m);
  TIME(15, kernel(n, m, (void *)in, (void *)out));
  RESULT(out, n * m);
  FINISH();
}
