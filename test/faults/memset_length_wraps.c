// RUN: %prints-ok --verdict=f:Optimised %s
// Unsigned lengths wrap: (8 * h) / 8 is not h when h has tag bits on top.
#include <stdio.h>
#include <string.h>
enum { N = 256 };
double A[N][N], B[N][N], C[N][N];
__attribute__((noinline)) void f(int n, size_t header) {
  for (int i = 0; i < n; i++) {
    memset(C[i], 0, header << 3);
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];
  }
}
int main(void) {
  volatile int n = N;
  volatile size_t header = N | 1ul << 63;
  C[3][3] = 5;
  f(n, header);
  if (C[3][3] == 0) puts("ok"); else printf("WRONG: %g, not 0\n", C[3][3]);
}
