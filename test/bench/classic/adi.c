// Heat diffusion by alternating implicit directions: a tridiagonal solve for each column, then each row.
#include "classic.h"
enum { STEPS = SCALED(20), N = SCALED(400) };

KERNEL kernel(int steps, int n, double u[DIM(n, N)][DIM(n, N)], double v[DIM(n, N)][DIM(n, N)],
              double p[DIM(n, N)][DIM(n, N)], double q[DIM(n, N)][DIM(n, N)]) {
  double side = -0.5 * n * n / steps, centre = 1 - 2 * side;
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++) {
      v[0][i] = q[i][0] = 1;
      p[i][0] = 0;
      for (int j = 1; j < n - 1; j++) {
        p[i][j] = -side / (side * p[i][j - 1] + centre);
        q[i][j] = (-side * u[j][i - 1] + (1 + 2 * side) * u[j][i] - side * u[j][i + 1] -
                   side * q[i][j - 1]) / (side * p[i][j - 1] + centre);
      }
      v[n - 1][i] = 1;
      for (int j = n - 2; j >= 1; j--)
        v[j][i] = p[i][j] * v[j + 1][i] + q[i][j];
    }
    for (int i = 1; i < n - 1; i++) {
      u[i][0] = q[i][0] = 1;
      p[i][0] = 0;
      for (int j = 1; j < n - 1; j++) {
        p[i][j] = -side / (side * p[i][j - 1] + centre);
        q[i][j] = (-side * v[i - 1][j] + (1 + 2 * side) * v[i][j] - side * v[i + 1][j] -
                   side * q[i][j - 1]) / (side * p[i][j - 1] + centre);
      }
      u[i][n - 1] = 1;
      for (int j = n - 2; j >= 1; j--)
        u[i][j] = p[i][j] * u[i][j + 1] + q[i][j];
    }
  }
}

int main(void) {
  const int steps = SIZE(STEPS), n = SIZE(N);
  ARRAY(u, n * n);
  ARRAY(v, n * n);
  ARRAY(p, n * n);
  ARRAY(q, n * n);
  TIME(1, kernel(steps, n, (void *)u, (void *)v, (void *)p, (void *)q));
  RESULT(u, n * n);
  FINISH();
}
