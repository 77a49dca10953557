// RUN: %verdict --verdict=f:Optimised %s -fsanitize=address
// RUN: %t | grep -x ok
// ASan poisons a local that has any lifetime marker until its lifetime.start runs.
#include <stdio.h>
enum { N = 300 };
double A[N][N], B[N][N];
__attribute__((noinline)) double last(const double *p, int n) { return p[n - 1]; }
__attribute__((noinline)) double f(int n) {
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++) A[i][j] += B[i][j] + 1;
  double sums[N];
  for (int j = 0; j < N; j++) {
    sums[j] = 0;
    for (int i = 0; i < N; i++) sums[j] += A[i][j];
  }
  return last(sums, n);
}
int main(void) {
  volatile int n = N;
  puts(f(n) == N ? "ok" : "WRONG");
}
