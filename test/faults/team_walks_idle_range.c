// The divided loop has a huge range, but the loop around it is empty.
// RUN: %same %s -march=native -mllvm -polly-parallel -lgomp | grep 'run in parallel'
// RUN: env OMP_NUM_THREADS=2 timeout 20 %t | diff - %t.expected
#include <stdio.h>

__attribute__((noinline)) void f(long n, long p, long q, double (*restrict A)[64], double (*restrict B)[64],
                                 double *restrict x) {
  for (long s = 0; s < q; s++) {
    x[s + 1] = x[s] / 2 + A[s][s];
    for (long t = p; t < s; t++)
      for (long i = s; i < n; i++)
        for (long k = 1; k < 64; k++) A[i][k] = A[i][k - 1] / 3 + A[i][k] * B[t][k] / x[s + 1];
  }
}

__attribute__((optnone)) int main(void) {
  static double A[64][64], B[64][64], x[65] = {1};
  f(1L << 40, 8, 8, A, B, x);
  printf("%a\n", x[8]);
}
