// RUN: %prints-ok --verdict=kernel:Optimised %s
// An assumption under a branch that is never taken holds nowhere else in the nest.
#include <stdio.h>

enum { N = 64 };
int flagged[N][N], seen[N][N], c[N][N];

__attribute__((noinline)) void kernel(int n, int m, int first) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      if (flagged[i][j]) {
        __builtin_assume(first >= n);
        seen[i][j] = 1;
      }
      if (i >= first)
        c[i][j] += 1;
    }
}

int main(void) {
  volatile int n = N, first = 5;
  kernel(n, n, first);
  int wrong = 0;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) wrong += c[i][j] != (i >= first);
  wrong ? printf("wrong: %d elements\n", wrong) : puts("ok");
  return wrong != 0;
}
