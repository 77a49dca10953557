// A chain of four matrices, bracketed as Y = (S T) (U V).
#include "classic.h"
enum { H = SCALED(300), P = SCALED(350), Q = SCALED(330), K = SCALED(390), W = SCALED(370) };

KERNEL kernel(int h, int p, int q, int k, int w, double S[DIM(h, H)][DIM(p, P)],
              double T[DIM(p, P)][DIM(q, Q)], double U[DIM(q, Q)][DIM(k, K)],
              double V[DIM(k, K)][DIM(w, W)], double ST[DIM(h, H)][DIM(q, Q)],
              double UV[DIM(q, Q)][DIM(w, W)], double Y[DIM(h, H)][DIM(w, W)]) {
#define MULTIPLY(result, left, right, rows, terms, columns) \
  for (int r = 0; r < rows; r++)                            \
    for (int c = 0; c < columns; c++) {                     \
      result[r][c] = 0;                                     \
      for (int t = 0; t < terms; t++)                       \
        result[r][c] += left[r][t] * right[t][c];           \
    }
  MULTIPLY(ST, S, T, h, p, q)
  MULTIPLY(UV, U, V, q, k, w)
  MULTIPLY(Y, ST, UV, h, q, w)
}

int main(void) {
  const int h = SIZE(H), p = SIZE(P), q = SIZE(Q), k = SIZE(K), w = SIZE(W);
  ARRAY(S, h * p);
  ARRAY(T, p * q);
  ARRAY(U, q * k);
  ARRAY(V, k * w);
  ARRAY(ST, h * q);
  ARRAY(UV, q * w);
  ARRAY(Y, h * w);
  TIME(1, kernel(h, p, q, k, w, (void *)S, (void *)T, (void *)U, (void *)V, (void *)ST, (void *)UV, (void
                 *)Y));
  RESULT(Y, h * w);
  FINISH();
}
