// A pragma that asks for speed costs none; one that forbids is obeyed.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

KERNEL void unrolled(int n, T *c, const T *a, const T *b) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} vector lanes
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      T sum = 0;
#pragma GCC unroll 4
      for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

KERNEL void vectorised_rows(int n, T **a, const T *b) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} inspected row by row
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int i = 0; i < n; i++)
#pragma clang loop vectorize(enable)
    for (int j = 0; j < n; j++) a[i][j] += b[j];
}

KERNEL void scalar_rows(int n, T **a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} it forbids a transformation
  for (int j = 0; j < n; j++)
#pragma clang loop vectorize(disable)
    for (int i = 0; i < n; i++) a[i][j] += j;
}

KERNEL void undistributed(int n, T *a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} it forbids a transformation
  for (int j = 0; j < n; j++)
#pragma clang loop distribute(disable)
    for (int i = 0; i < n; i++) a[i * n + j] += j;
}

// The terms are whole numbers, so that LLVM's order gives the same bits.
KERNEL void reordered_sum(int n, T *sums, const T *a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} it lets LLVM reorder a floating-point sum
  for (int j = 0; j < n; j++) {
    T sum = 0;
#pragma clang loop vectorize(enable)
    for (int i = 0; i < n; i++) sum += (int)a[i * n + j];
    sums[j] = sum;
  }
}

DRIVER int main(void) {
  CASE(unrolled(13, X, Y, Z));
  CASE(vectorised_rows(13, XRows, Y));
  CASE(scalar_rows(13, XRows));
  CASE(undistributed(13, X));
  CASE(reordered_sum(13, X, Y));
}
