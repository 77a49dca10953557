// RUN: %same %s | FileCheck %s
// RUN: %clang %s -o %t.count -mllvm -polly-forward-count && %t.count 2>&1 | FileCheck %s --check-prefix=COUNT
// Grids that fit in the cache keep their original loops.
// COUNT-DAG: any: the original ran because it was too small to gain: 2
// COUNT-DAG: any: the new code ran: 1
#include <stdio.h>

#define SMOOTH(n)                                                              \
  for (int t = 0; t < steps; t++) {                                            \
    for (int i = 1; i < n - 1; i++) b[i] = (a[i - 1] + a[i + 1]) / 2;          \
    for (int i = 1; i < n - 1; i++) a[i] = (b[i - 1] + b[i + 1]) / 2;          \
  }

__attribute__((noinline)) void any(int steps, int n, double *a, double *b) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time by 64 steps
  SMOOTH(n)
}

__attribute__((noinline)) void small(int steps, double *a, double *b) {
  // CHECK: :[[@LINE+1]]:{{.*}} left as it is
  SMOOTH(5000)
}

__attribute__((optnone)) int main(void) {
  enum { N = 300000 };
  static double a[N], b[N];
  for (int i = 0; i < N; i++) a[i] = i * 7 % 251;
  any(70, N, a, b);
  any(3, 5000, a, b);
  any(3, 200000, a, b);
  small(3, a, b);
  unsigned long hash = 0;
  for (int i = 0; i < N; i++) hash = (hash ^ hash >> 29) * 31 + *(unsigned long *)&a[i];
  printf("%lx\n", hash);
}
