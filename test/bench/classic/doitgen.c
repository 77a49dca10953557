// Each fibre of a three-way tensor times one matrix, in place.
#include "classic.h"
enum { NR = SCALED(60), NQ = SCALED(60), NP = SCALED(140) };

KERNEL kernel(int nr, int nq, int np, double A[DIM(nr, NR)][DIM(nq, NQ)][DIM(np, NP)],
              double C[DIM(np, NP)][DIM(np, NP)], double fibre[DIM(np, NP)]) {
  for (int r = 0; r < nr; r++)
    for (int q = 0; q < nq; q++) {
      for (int p = 0; p < np; p++) {
        fibre[p] = 0;
        for (int s = 0; s < np; s++)
          fibre[p] += A[r][q][s] * C[s][p];
      }
      for (int p = 0; p < np; p++)
        A[r][q][p] = fibre[p];
    }
}

int main(void) {
  const int nr = SIZE(NR), nq = SIZE(NQ), np = SIZE(NP);
  ARRAY(A, nr * nq * np);
  ARRAY(C, np * np);
  ARRAY(fibre, np);
  TIME(1, kernel(nr, nq, np, (void *)A, (void *)C, fibre));
  RESULT(A, nr * nq * np);
  FINISH();
}
