// RUN: %prints-ok --verdict=f:Optimised %s
// An alloca with any lifetime.start is dead until one runs (LangRef); the backend overlaps dead ones.
#include <stdio.h>
enum { N = 300 };
double A[N][N], B[N][N], total;
__attribute__((noinline)) void fill(double *p) { for (int i = 0; i < N; i++) p[i] = 42; }
__attribute__((noinline)) void use(const double *p) { total += p[7]; }
__attribute__((noinline)) double f(int n) {
  double keep[N];
#pragma unroll
  for (int pass = 0; pass < 2; pass++) {
    if (pass) {
      fill(keep);
      for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++) A[i][j] += B[i][j] + 1;
    }
    double sums[N];
    for (int j = 0; j < N; j++) {
      sums[j] = 0;
      for (int i = 0; i < N; i++) sums[j] += A[i][j];
    }
    use(sums);
  }
  return keep[n];
}
int main(void) {
  volatile int n = 5;
  double got = f(n);
  if (got == 42) puts("ok"); else printf("WRONG: %g, not 42\n", got);
}
