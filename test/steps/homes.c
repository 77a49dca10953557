// RUN: %same %force %s | FileCheck %s
// RUN: %same %force %s -mllvm -polly-forward-max-scratch=0 > /dev/null
// RUN: %clang %s -fno-builtin -Rpass-missed=polly-forward -c -o %t.o 2>&1 | FileCheck %s --check-prefix=HEAP
// HEAP: it needs scratch memory, and malloc is not available
#include "check.h"

KERNEL(dead_element) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: 'sum' moved to an array element
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < n; k++) sum += A[i][k] * B[k][j];
      C[i][j] = 2 * sum;
    }
}

KERNEL(live_element) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: 'sum' moved to a scratch array
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < n; k++) sum += A[i][k] * B[k][j];
      // CHECK-DAG: 'sum' is not moved to an array element: the element it is stored to is still live ('C[]' at line [[@LINE+1]])
      C[i][j] += 2 * sum;
    }
}

KERNEL(element_not_always_stored) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: 'sum' moved to a scratch array
  for (int j = 0; j < m; j++) {
    T sum = 0;
    for (int k = 0; k < n; k++) sum += B[k][j];
    if (sum > 8) x[j] = sum;
  }
}

__attribute__((noinline)) void columns(int rows, int cols, T *restrict in, T *restrict out) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: 'sum' moved to a scratch array
  for (int j = 0; j < cols; j++) {
    T sum = 0;
    for (int i = 0; i < rows; i++) sum += in[i * cols + j];
    out[j] += 2 * sum;
  }
}

// Its scratch row would not fit the stack.
KERNEL(large) {
  enum { WIDE = 3000000 };
  static T in[2 * WIDE], out[WIDE];
  volatile int rows = 2;
  in[WIDE - 1] = in[2 * WIDE - 1] = n;
  columns(rows, n + m == 3 ? WIDE : m, in, out);
  x[0] = out[WIDE - 1];
}

KERNEL(used_afterwards) {
  T last = 0;
  for (int j = 0; j < m; j++)
    // CHECK-DAG: 'last' stays a scalar: it is used after the loop nest
    for (int i = 0; i < n; i++) A[i][j] = last = A[i][j] * B[i][j];
  if (last > 1.4) puts("large");
}

KERNEL(running_sum) {
  T total = 0;
  for (int i = 0; i < n; i++)
    // CHECK-DAG: 'total' stays a scalar: it is carried around the outermost loop
    for (int j = 0; j < m; j++) total += A[j][i], B[i][j] = 2 * total;
}
