// RUN: %prints-ok %s
// Several scalars cross statements, so the known-content analysis has real work to do.
// Right behaviour: whatever the isl operation budget, the compiler gives up cleanly
// (no crash, no half-applied rewrite) and the program prints "ok".
#include <stdio.h>
#define N 24
unsigned A[N][N], B[N][N], C[N][N], D[N];
#define BODY                                                                   \
  for (int i = 1; i < n; i++) {                                                \
    unsigned d = D[i], e = d * 3 + A[i][0];                                    \
    for (int j = 1; j < m; j++) {                                              \
      unsigned t = A[i][j] + B[i - 1][j], s = C[i][j];                         \
      B[i][j] = t;                                                             \
      for (int k = 0; k < j; k++)                                              \
        s += t * A[k][j] + e;                                                  \
      C[i][j] = s ^ d;                                                         \
    }                                                                          \
  }
__attribute__((noinline)) void kernel(int n, int m) { BODY }
__attribute__((noinline, optnone)) void reference(int n, int m) { BODY }
__attribute__((noinline, optnone)) unsigned run(void (*f)(int, int)) {
  unsigned h = 0;
  for (int i = 0; i < N * N; i++)
    A[i / N][i % N] = i * 7, B[i / N][i % N] = i ^ 5, C[i / N][i % N] = i, D[i % N] = i;
  f(N, N - 1);
  for (int i = 0; i < N * N; i++) h = h * 31 + B[i / N][i % N] + C[i / N][i % N];
  return h;
}
int main(void) {
  unsigned a = run(kernel), b = run(reference);
  printf("%08x %s\n", a, a == b ? "ok" : "WRONG");
  return a != b;
}
