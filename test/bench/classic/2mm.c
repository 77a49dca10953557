// D = alpha A B C + beta D, through T = alpha A B.
#include "classic.h"
enum { NI = SCALED(340), NJ = SCALED(380), NK = SCALED(420), NL = SCALED(460) };

KERNEL kernel(int ni, int nj, int nk, int nl, double alpha, double beta,
              double T[DIM(ni, NI)][DIM(nj, NJ)], double A[DIM(ni, NI)][DIM(nk, NK)],
              double B[DIM(nk, NK)][DIM(nj, NJ)], double C[DIM(nj, NJ)][DIM(nl, NL)],
              double D[DIM(ni, NI)][DIM(nl, NL)]) {
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nj; j++) {
      T[i][j] = 0;
      for (int k = 0; k < nk; k++)
        T[i][j] += alpha * A[i][k] * B[k][j];
    }
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nl; j++) {
      D[i][j] *= beta;
      for (int k = 0; k < nj; k++)
        D[i][j] += T[i][k] * C[k][j];
    }
}

int main(void) {
  const int ni = SIZE(NI), nj = SIZE(NJ), nk = SIZE(NK), nl = SIZE(NL);
  ARRAY(T, ni * nj);
  ARRAY(A, ni * nk);
  ARRAY(B, nk * nj);
  ARRAY(C, nj * nl);
  ARRAY(D, ni * nl);
  TIME(1, kernel(ni, nj, nk, nl, 1.5, 1.2, (void *)T, (void *)A, (void *)B, (void *)C, (void *)D));
  RESULT(D, ni * nl);
  FINISH();
}
