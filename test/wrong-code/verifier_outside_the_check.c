// RUN: %same %force %s -mllvm -polly-forward-sizes=false | FileCheck %s
// For m < 0 the model lacks the inner loops, and with them the writes of
// carried. The check excludes that, so the verifier must not object.
// CHECK: loop nest optimised
#include "check.h"

__attribute__((noinline)) void sums(int n, int m, T (*A)[R], T (*B)[R], T *c, T *d) {
  T carried = c[1] + 1;
  for (unsigned long i = 2; i < n; i++)
    for (unsigned long k = 1; k < 19; k++) {
      T sum = 0;
      for (unsigned long j = 0; j < m; j++) {
        sum += A[1][k + 3] * (0.0 + carried);
        if (i + 3 == m) carried += B[i + 3][0];
        else B[j + 2][31 - k] = d[k] * carried - c[i] * 0.0;
      }
      A[2 * i + 1][k] = sum;
    }
}

KERNEL(unsigned_bound) { sums(n / 2, m, A, B, C[0], x); }
