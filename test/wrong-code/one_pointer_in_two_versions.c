// RUN: %same %s | FileCheck %s
// RUN: %same %force %s | grep 'nest optimised'
// Unswitching leaves one version of the nest for each range of n, and all store
// through the same pointer to sum. Polly's check covers only the last version.
#define T unsigned
#include "check.h"

// CHECK: loop nest optimised
__attribute__((noinline)) void rows(int n, int m, T *weights, T (*table)[R], T *sum) {
  for (int i = 0; i < m; i++) {
    T t = table[i + 1][0];
    for (int j = 2; j < n; j += 3) t += weights[j] * table[j + 3][j];
    *sum = t * 3;
    for (int j = n - 1; j >= 0; j--) table[i][j] += table[i][i + 1] + t;
  }
}

KERNEL(apart) { rows(n, m, x, A, B[0]); }
KERNEL(sum_in_weights) { rows(n, m, x, A, x + 2); }
KERNEL(sum_in_table) { rows(n, m, x, A, &A[5][2]); }
