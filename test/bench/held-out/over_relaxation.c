// Successive over-relaxation of a Poisson problem.
#include "../classic/classic.h"
enum { N = SCALED(600) };

KERNEL kernel(int n, double u[DIM(n, N)][DIM(n, N)], double f[DIM(n, N)][DIM(n, N)]) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      u[i][j] += 1.5 * (0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] - f[i][j]) - u[i][j]);
}

int main(void) {
  const int n = SIZE(N);
  ARRAY(u, n * n);
  ARRAY(f, n * n);
  TIME(25, kernel(n, (void *)u, (void *)f));
  RESULT(u, n * n);
  FINISH();
}
