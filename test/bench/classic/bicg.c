// The two products of a BiCG step: q = A p and s = A' r.
#include "classic.h"
enum { M = SCALED(900), N = SCALED(1100) };

KERNEL kernel(int m, int n, double A[DIM(n, N)][DIM(m, M)], double s[DIM(m, M)],
              double q[DIM(n, N)], double p[DIM(m, M)], double r[DIM(n, N)]) {
  for (int j = 0; j < m; j++)
    s[j] = 0;
  for (int i = 0; i < n; i++) {
    q[i] = 0;
    for (int j = 0; j < m; j++) {
      s[j] += r[i] * A[i][j];
      q[i] += A[i][j] * p[j];
    }
  }
}

int main(void) {
  const int m = SIZE(M), n = SIZE(N);
  ARRAY(A, n * m);
  ARRAY(s, m);
  ARRAY(q, n);
  ARRAY(p, m);
  ARRAY(r, n);
  TIME(40, kernel(m, n, (void *)A, s, q, p, r));
  RESULT(s, m);
  RESULT(q, n);
  FINISH();
}
