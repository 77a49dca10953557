// Once unrolled, each subscript is a choice between two uses of the one before.
// Walked as a tree, the last has millions of nodes.
// RUN: timeout 60 %same %force %s | FileCheck %s
#include "Inputs/arena.h"

KERNEL void ring(int n, int m, T *restrict out, const T *restrict in) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest {{optimised|left as it is}}
  for (int i = 0; i < n; i++) {
    int k = i;
    T sum = 0;
    for (int tap = 0; tap < 16; tap++) {
      sum += in[k];
      if (++k >= m) k -= m;
    }
    out[i] = sum;
  }
}

DRIVER int main(void) {
  CASE(ring(40, 40, X, Y));
  CASE(ring(5, 5, X, Y));
}
