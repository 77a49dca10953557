// RUN: %same %s -mllvm -polly-parallel -lgomp | FileCheck %s
// RUN: llvm-nm %t | grep GOMP_parallel
// RUN: %same %s -mllvm -polly-parallel -mllvm -polly-omp-backend=LLVM -fopenmp=libomp | FileCheck %s
// RUN: llvm-nm %t | grep __kmpc_fork_call
#include "check.h"

KERNEL(scratch_on_each_stack) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} scratch array{{.*}} run in parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < n; k++) sum += A[i][k] * B[k][j];
      C[i][j] += 2 * sum;
    }
}

KERNEL(scratch_on_the_heap) {
  T *a = A[0], *b = B[0], *c = C[0];
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} scratch array{{.*}} run in parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * m + j];
      c[i * m + j] += 2 * sum;
    }
}

KERNEL(parallel_loop_moved_inward) {
  T *a = A[0], *b = B[0];
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} interchanged{{.*}} run in parallel
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) a[i * m + j] += a[(i - 1) * m + j] * b[i * m + j];
}

// CHECK-NOT: :[[@LINE+2]]:{{.*}} run in parallel
KERNEL(both_loops_carry) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) A[i][j] = (A[i - 1][m - 1] + A[i][j - 1]) / 2;
}

// Two parallel loops share one small scratch array.
KERNEL(scratch_between_parallel_loops) {
  for (int i = 0; i < n; i++) {
    T carried = x[i] / A[i][0];
    for (int j = 0; j < m; j++) B[i][j] += carried;
    for (int j = 0; j < m; j++) A[j][i + 1] = carried = carried * C[j][i];
  }
}
