// Exact bounds on these subscripts would take isl minutes.
// RUN: timeout 60 %same %force %s | FileCheck %s
#include "Inputs/arena.h"

KERNEL void high_bytes(int n, int m, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest {{optimised|left as it is}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      short x = i * 20000 + j;
      out[i * m + j] += in[x >> 8] + in[(unsigned short)x >> 8];
    }
}

DRIVER int main(void) {
  CASE(high_bytes(2, 11, X, Y));
  CASE(high_bytes(9, 11, X, Y));
}
