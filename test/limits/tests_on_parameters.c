// RUN: %same -mllvm -polly-forward-lift=false %force %s | FileCheck %s
// RUN: %same -mllvm -polly-forward-lift=false %force %s -mllvm -polly-forward-max-parameters=2 | grep 'exceeds -polly-forward-max-parameters=2'
#define T unsigned
#include "check.h"

// Each unrolled test is on two invariant loads. The model would take hours.
__attribute__((noinline)) void tests(int m, int s, T *restrict a, T *restrict x) {
  // CHECK: :[[@LINE+1]]:{{.*}} it is too large; {{[0-9]+}} exceeds -polly-forward-max-parameters=20
  for (long i = 1; i < m; i++)
    for (long j = 2; j < 19; j++)
      if (a[(j + 1) * s + j + 2] > x[j]) a[j * s + i + 3] = x[i + 3] + 1;
}
KERNEL(many_loaded) { tests(m, R, A[0], x); }

KERNEL(four_loaded) {
  // CHECK: :[[@LINE+1]]:{{.*}} it is too large; 4 exceeds -polly-forward-max-cases=3
  for (int i = 1; i < m; i++)
    for (int j = 0; j < 4; j++)
      if (A[j + 1][j] > x[j]) A[j][i + 3] = A[j][i + 1] + 1;
}

// A range in each dimension is within the limit.
__attribute__((noinline)) void box(int i0, int i1, int j0, int j1, int k0, int k1, T (*restrict A)[R],
                                   T (*restrict B)[R], T (*restrict C)[R]) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop nest optimised
  for (int i = i0; i < i1; i++)
    for (int j = j0; j < j1; j++)
      for (int k = k0; k < k1; k++) C[i][j] += A[i][k] * B[k][j];
}
KERNEL(ranges) { box(1, n, 2, m, m / 2, n, A, B, C); }
