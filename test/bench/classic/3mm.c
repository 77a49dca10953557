// G = (A B) (C D).
#include "classic.h"
enum { NI = SCALED(300), NJ = SCALED(330), NK = SCALED(350), NL = SCALED(370), NM = SCALED(390) };

KERNEL kernel(int ni, int nj, int nk, int nl, int nm, double E[DIM(ni, NI)][DIM(nj, NJ)],
              double A[DIM(ni, NI)][DIM(nk, NK)], double B[DIM(nk, NK)][DIM(nj, NJ)],
              double F[DIM(nj, NJ)][DIM(nl, NL)], double C[DIM(nj, NJ)][DIM(nm, NM)],
              double D[DIM(nm, NM)][DIM(nl, NL)], double G[DIM(ni, NI)][DIM(nl, NL)]) {
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nj; j++) {
      E[i][j] = 0;
      for (int k = 0; k < nk; k++)
        E[i][j] += A[i][k] * B[k][j];
    }
  for (int i = 0; i < nj; i++)
    for (int j = 0; j < nl; j++) {
      F[i][j] = 0;
      for (int k = 0; k < nm; k++)
        F[i][j] += C[i][k] * D[k][j];
    }
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nl; j++) {
      G[i][j] = 0;
      for (int k = 0; k < nj; k++)
        G[i][j] += E[i][k] * F[k][j];
    }
}

int main(void) {
  const int ni = SIZE(NI), nj = SIZE(NJ), nk = SIZE(NK), nl = SIZE(NL), nm = SIZE(NM);
  ARRAY(E, ni * nj);
  ARRAY(A, ni * nk);
  ARRAY(B, nk * nj);
  ARRAY(F, nj * nl);
  ARRAY(C, nj * nm);
  ARRAY(D, nm * nl);
  ARRAY(G, ni * nl);
  TIME(1, kernel(ni, nj, nk, nl, nm, (void *)E, (void *)A, (void *)B, (void *)F, (void *)C, (void *)D, (void *)G));
  RESULT(G, ni * nl);
  FINISH();
}
