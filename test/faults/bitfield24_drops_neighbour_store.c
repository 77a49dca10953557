// RUN: %prints-ok --verdict=f:UnsupportedCode %s
// A store of iN writes its store size (3 bytes for i24), not its alloc size (4).
#include <stdio.h>
enum { N = 512 };
struct cell { unsigned value : 24; unsigned char tag; };
struct cell A[N][N];
unsigned B[N][N];
__attribute__((noinline)) void f(int n, struct cell a[restrict][N], unsigned b[restrict][N]) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      a[i][j].tag = b[i][j] + 7;
      a[i][j].value = b[i][j] + 1;
    }
}
int main(void) {
  volatile int n = N;
  f(n, A, B);
  if (A[5][9].tag == 7) puts("ok"); else printf("WRONG: tag %d, not 7\n", A[5][9].tag);
}
