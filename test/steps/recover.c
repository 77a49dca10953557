// RUN: %same %force %s -mllvm -polly-forward-lift=false | FileCheck %s
// RUN: %same %force %s | grep "read without an exact subscript"
#include "check.h"
#include <errno.h>
#include <math.h>

// Partial redundancy elimination leaves phi(i * m, 0) in the diagonal's address.
// CHECK-DAG: rebuilt as an affine address
__attribute__((noinline)) void solve(int n, int m, T (*restrict L)[m], T (*restrict B)[R], T (*restrict C)[R]) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest optimised: {{.*}} interchanged
  for (int c = 0; c < n; c++)
    for (int i = 0; i < m; i++) {
      T rest = B[i][c];
      for (int k = 0; k < i; k++) rest -= L[i][k] * C[k][c];
      C[i][c] = rest / L[i][i];
    }
}
KERNEL(substitution) { solve(n, m + 1, (void *)A, B, C); }

// Here the arms do differ, so each gets its own load.
KERNEL(other_row_at_first) {
  T *L = A[0];
  for (long i = 0; i < m; i++) {
    long row = 1;
    for (long k = 0; k < i; k++) row = i * m, x[k] += L[row + k];
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} split by the address it selects
    B[i][0] = L[row + i];
  }
}

KERNEL(boundary) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      C[i][j] = A[i][j > 2 ? j - 1 : m] + 1;
}

KERNEL(chosen_by_data) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      C[i][j] = A[i][x[j] > 1 ? j : m] + 1;
}

KERNEL(row_cleared_and_copied) {
  for (int i = 0; i < n; i++) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} turned back into a loop
    for (int j = 0; j < m; j++) x[j] = 0;
    for (int j = 0; j < m; j++)
      for (int k = 0; k < m; k++) x[j] += A[i][k] * B[k][j];
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} turned back into a loop
    for (int j = 0; j < m; j++) A[i][j] = x[j];
  }
}

KERNEL(part_of_an_element_cleared) {
  for (int i = 0; i < n; i++) {
    memset(A[i], 0, m);
    for (int j = 0; j < m; j++) B[j][i] += A[i][j];
  }
}

__attribute__((noinline)) void norms(PARAMETERS) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest optimised: {{.*}} interchanged
  for (int j = 0; j < m; j++) {
    T sum = 0;
    for (int i = 0; i < n; i++) sum += A[i][j] - 0.7;
    T root = sqrt(sum);
    x[j] = root > 0 ? root : 0;
  }
}

KERNEL(errno_is_still_set) {
  errno = 0;
  norms(n, m, A, B, C, x);
  B[0][0] = errno;
}

__attribute__((noinline)) void watch(int n, int m, T (*restrict A)[R], int *seen) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} an array might be errno
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      T root = sqrt(A[i][j] - 0.1);
      A[i][j] = seen[j / 30] + (root > 0);
    }
}

KERNEL(errno_is_read) {
  errno = 0;
  watch(n, m, A, &errno);
}
