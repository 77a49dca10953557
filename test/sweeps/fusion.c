// RUN: %same %s -mllvm -polly-forward-sweep-tile=3 | FileCheck %s
// RUN: %clang %s -c -o %t.o -Rpass=polly-forward -mllvm -polly-tiling=false 2>&1 | not grep fused
#include "check.h"

KERNEL(pointwise) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused with its neighbours [
  for (int i = 0; i < n; i++) x[i] = A[0][i] * 3;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused with its neighbours [
  for (int i = 0; i < n; i++) B[0][i] = x[i] + A[0][i];
}

KERNEL(shifted) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused with its neighbours in strips of 3
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) B[i][j] = A[i][j] + A[i][j + 1];
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused with its neighbours in strips of 3
  for (int i = 1; i < n - 2; i++)
    for (int j = 0; j < m; j++) A[i][j] = B[i - 1][j] - B[i + 2][j];
}

// The first row of the second nest needs the last row of the first.
KERNEL(mirrored) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) B[i][j] = A[i][j] + A[i][j + 1];
  // CHECK-NOT: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) A[i][j] = B[i][j] - B[n - 1 - i][j];
}

KERNEL(past_a_fill) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused with its neighbours
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) A[i][j] += B[0][i] * C[0][j];
  for (int j = 0; j < m; j++) x[j] = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) x[j] += A[i][j] * B[1][i];
}

// Each row of the second nest needs all rows of the first.
KERNEL(after_a_sum) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) x[j] += A[i][j];
  // CHECK-NOT: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) A[i][j] -= x[j];
}

KERNEL(with_a_residual) {
  T residual = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused with its neighbours
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m; j++) {
      B[i][j] = A[i - 1][j] + A[i + 1][j];
      residual += B[i][j] - A[i][j];
    }
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m; j++) A[i][j] = B[i][j] / 2;
  x[0] = residual;
}

// CHECK: :[[@LINE+2]]:{{.*}} optimised: {{.*}} fused with its neighbours
__attribute__((noinline)) static void unrestricted(int n, T *a, T *b, T *c) {
  for (int i = 0; i < n; i++) b[i] = a[i] * 3;
  for (int i = 0; i < n; i++) c[i] = b[i] + a[i];
}

// Where the buffers overlap, the original loops run.
KERNEL(overlapping) { unrestricted(n, x, x + 2 * R, x + m); }
