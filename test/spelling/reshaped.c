// A subscript with a remainder is affine in the interior, and its array then gets rows.
// RUN: %same %force -O1 %s 2>&1 | FileCheck %s
#define T unsigned
#include "Inputs/arena.h"

KERNEL void sums(int n, int m, T *a, T *b, T *c) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised
  for (int i = -m; i < m; i++) {
    T sum = 0;
    for (int at = 0; at < n * 4; at++)
      sum += b[i * 4 + (at % 4 - 1 == m ? 0 : at % 4 - 1)] + c[i * n + at / 4];
    a[i] = sum;
  }
}

DRIVER int main(void) {
  for (int m = 0; m < 5; m++) CASE(sums(7, m, X + 50, Y + 50, Z + 50));
}
