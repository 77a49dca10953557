// A sum and an update that share a load become two statements, each with its own loop order.
// RUN: %same %s -DLARGE -march=native > %t.remarks
// RUN: FileCheck %s < %t.remarks && FileCheck %s --check-prefix=ONE < %t.remarks
// RUN: %same %s -DLARGE -DT=float -mllvm -polly-parallel -lgomp | FileCheck %s
#include "check.h"

KERNEL(symmetric) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes{{.*}} packed panel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < i; k++) {
        C[k][j] += A[i][k] * B[i][j];
        sum += A[i][k] * B[k][j];
      }
      C[i][j] = C[i][j] / 2 + sum;
    }
}

// The sum may read what the update has just stored, and does.
static inline __attribute__((always_inline)) void both(int n, int m, T (*A)[R], T (*C)[R], int shift) {
  // ONE-NOT: :[[@LINE+1]]:{{.*}} vector lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < i; k++) {
        T shared = A[i][k] / 512;
        C[k][j] += shared;
        sum += shared * C[k][j + shift];
      }
      C[i][j] = C[i][j] / 2 + sum;
    }
}
KERNEL(sum_reads_the_update) { both(n, m, A, C, m % 5 / 2); }
