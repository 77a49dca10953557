// RUN: %verdict --verdict=f:Optimised %force %s -mllvm -polly-parallel -lgomp -lm
// RUN: env OMP_SCHEDULE=static %t | grep -x ok
// errno belongs to a thread, so a call that may set it stays on the caller's.
#include <errno.h>
#include <math.h>
#include <stdio.h>
enum { N = 512 };
double A[N][N], B[N][N];
__attribute__((noinline)) void f(int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) A[i][j] = sqrt(B[i][j]);
}
void (*volatile call)(int) = f;
int main(void) {
  B[N - 1][N - 1] = -1;
  errno = 0;
  call(N);
  if (errno == EDOM) puts("ok"); else printf("WRONG: errno %d, not EDOM\n", errno);
}
