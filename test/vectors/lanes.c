// Outer loops in vector lanes, and the panels that they read.
// RUN: %same %s | FileCheck %s
// RUN: %same %s -DT=float -march=native | FileCheck %s
// RUN: %same %s -DT=unsigned -DLARGE -march=native | FileCheck %s
// RUN: %same %s -mllvm -polly-forward-vectors=false | not grep 'vector lanes'
// RUN: %same %s -mllvm -polly-forward-max-scratch=0 | not grep 'panel'
#include "check.h"

KERNEL(update) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes{{.*}} 'B' read from a packed panel
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < m; j++) C[i][j] += A[i][k] * B[k][j];
}

KERNEL(transposed_with_bias_and_clamp) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes{{.*}} packed panel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = x[j];
      for (int k = 0; k < n; k++) sum += A[i][k] * B[j][k];
      C[i][j] = sum > 9 ? sum : 9;
    }
}

KERNEL(sums_in_strips) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} scratch array{{.*}} tiled{{.*}} vector lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < m; k++) sum += A[i][k] * B[k][j];
      C[i][j] += 3 * sum;
    }
}

KERNEL(least_sum) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T least = 99;
      for (int k = 0; k < n; k++) {
        T way = A[i][k] + B[k][j];
        least = way < least ? way : least;
      }
      C[i][j] = least;
    }
}

KERNEL(lower_triangle) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < m; k++) C[i][j] += A[i][k] * A[j][k];
}

// The outermost loop moves no sum, so it gives no rows.
KERNEL(rows_share_a_sum) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{[^o].*}}
  for (int t = 0; t < n; t++)
    for (int j = 0; j <= t; j++)
      for (int k = 0; k < m % 9; k++) x[j] += B[0][j + k] * A[t][k];
}
