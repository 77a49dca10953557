// DEFINE: %{ir} = %clang %s -S -emit-llvm -fno-discard-value-names -o -
// RUN: %same %s | FileCheck %s
// RUN: %same %s -march=native -DT=int > /dev/null
// RUN: %same %s -march=native -DT=double > /dev/null
// RUN: %{ir} | python3 %S/Inputs/loops.py wavefront | grep 'generated loop: .* packed'
// RUN: %{ir} -mllvm -debug-counter=polly-forward-pack=99 \
// RUN:   | python3 %S/Inputs/loops.py wavefront | not grep packed
#ifndef T
#define T float
#endif
#include "check.h"

static T least(T a, T b) { return a < b ? a : b; }

KERNEL(wavefront) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} skewed by 1; loop at line [[@LINE+2]] given vectors across its lanes
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      T step = x[i] - B[0][j];
      A[i][j] = step * step + least(least(A[i - 1][j], A[i - 1][j - 1]), A[i][j - 1]);
    }
}

KERNEL(independent_rows) {
  // CHECK-DAG: loop at line [[@LINE+2]] given vectors across its lanes
  for (int i = 0; i < n; i++)
    for (int j = 3; j < m; j++)
      A[i][j] = least(B[i][j] + x[0] * A[i][j - 3] - x[1] * A[i][j - 2] + x[2] * A[i][j - 1], 9);
}

// The stores cannot move to the end of the body: this load may read one of them.
// CHECK-NOT: loop at line [[@LINE+3]] given vectors
KERNEL(load_may_follow_a_store) {
  for (int i = 0; i < n; i++)
    for (int j = 3; j < m; j++) {
      A[i][j] = least(B[i][j] + x[0] * A[i][j - 3] - x[1] * A[i][j - 2] + x[2] * A[i][j - 1], 9);
      C[i][j] = A[i][n];
    }
}
