// Bottleneck paths between all pairs, on floats and backwards.
#include "../classic/classic.h"
enum { N = SCALED(460) };

KERNEL kernel(int n, float w[DIM(n, N)][DIM(n, N)]) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = n - 1; j >= 0; j--) {
        float via = w[i][k] < w[k][j] ? w[i][k] : w[k][j];
        w[i][j] = w[i][j] > via ? w[i][j] : via;
      }
}

int main(void) {
  const int n = SIZE(N);
  FLOATS(w, n * n);
  TIME(1, kernel(n, (void *)w));
  RESULT(w, n * n);
  FINISH();
}
