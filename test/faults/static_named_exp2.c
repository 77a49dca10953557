// RUN: %prints-ok --verdict=f:OpaqueCall %s
// A static function named like a libm one is not the libm one (no <math.h> here).
#include <stdio.h>
enum { N = 256 };
double A[N][N], B[N][N];
static unsigned calls;
__attribute__((noinline)) static double exp2(double x) { return x + calls++; }
__attribute__((noinline)) void f(int n) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) A[i][j] = exp2(B[i][j]);
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) B[i][j] += A[i][j];
}
int main(void) {
  volatile int n = N;
  f(n);
  if (A[1][0] == 1) puts("ok"); else printf("WRONG: %g, not 1\n", A[1][0]);
}
