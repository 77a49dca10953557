// C = alpha A B + beta C.
#include "classic.h"
enum { NI = SCALED(600), NJ = SCALED(660), NK = SCALED(720) };

KERNEL kernel(int ni, int nj, int nk, double alpha, double beta,
              double C[DIM(ni, NI)][DIM(nj, NJ)], double A[DIM(ni, NI)][DIM(nk, NK)],
              double B[DIM(nk, NK)][DIM(nj, NJ)]) {
  for (int i = 0; i < ni; i++) {
    for (int j = 0; j < nj; j++)
      C[i][j] *= beta;
    for (int k = 0; k < nk; k++)
      for (int j = 0; j < nj; j++)
        C[i][j] += alpha * A[i][k] * B[k][j];
  }
}

int main(void) {
  const int ni = SIZE(NI), nj = SIZE(NJ), nk = SIZE(NK);
  ARRAY(C, ni * nj);
  ARRAY(A, ni * nk);
  ARRAY(B, nk * nj);
  TIME(1, kernel(ni, nj, nk, 1.5, 1.2, (void *)C, (void *)A, (void *)B));
  RESULT(C, ni * nj);
  FINISH();
}
