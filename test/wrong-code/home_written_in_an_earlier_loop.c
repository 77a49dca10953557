// RUN: %same %force %s | FileCheck %s
// The start value of sum is written in the last block of the first inner loop.
// That loop still reads old, so the two cannot share the element of the store.
// CHECK: loop nest optimised
#define T unsigned
#include "check.h"

KERNEL(two_lifetimes) {
  for (int i = 0; i < m / 2; i++) {
    T old = A[i][2 * i];
    A[i][2 * i] = n;
    for (int j = 1; j < n; j++) x[j + 1] += old;
    T sum = 0;
    for (int j = n - 1; j >= 0; j--) sum += B[0][j + 1];
    A[i + 3][i + 1] = sum * 3;
  }
}
