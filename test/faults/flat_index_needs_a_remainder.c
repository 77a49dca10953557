// Polly models a remainder inside its region, but cannot compute an address from one afresh.
// RUN: %same %s -fwrapv %force -mllvm -polly-position=early | not grep 'was invalid'
#include "check.h"

__attribute__((noinline)) void filter(int n, int m, int p, T *restrict out, T *restrict in, T *restrict taps) {
  int r = p % 4;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int u = -r; u < r + 1; u++)
        for (int k = -r; k < r + 1; k++)
          if (j + k >= 0 && j + k < m && i + u >= 0 && i + u < n) sum += taps[(u + r) * 9 + k + r] * in[(i + u) * m + j + k];
      out[i * m + j] = sum;
    }
}

KERNEL(caller) { filter(n, m, n + m, A[0], B[0], C[0]); }
