// LLVM cannot split two sums that may overlap, even where it is allowed to reorder them.
// REQUIRES: x86_64
// RUN: %same %s -march=native -DT=unsigned | grep 'nest optimised'
// RUN: %clang %s -march=znver4 -ffast-math -c -o %t.o -Rpass=polly-forward 2>&1 | grep 'nest optimised'
#include "check.h"

__attribute__((noinline)) void two_sums(int n, T (*a)[n], T (*b)[n], T *x, T *y, T *z) {
  for (int i = 0; i < n; i++) {
    y[i] = z[i] = 0;
    for (int j = 0; j < n; j++) {
      y[i] += a[i][j] * x[j];
      z[i] += b[i][j] * x[j];
    }
  }
}

KERNEL(caller) { two_sums(n, (void *)A, (void *)B, x, C[0], C[1]); }
