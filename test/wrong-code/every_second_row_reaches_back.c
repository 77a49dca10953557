// RUN: %same %force %s | grep "run-time strides"
// RUN: %same -mllvm -polly-forward-lift=false %force %s | FileCheck %s
// Only even rows are touched, so Polly doubles the row length. It then places
// column -1 in the middle of the row before.
#include "check.h"

__attribute__((noinline)) void back(long n, long m, long s, T *restrict a, T *restrict x) {
  // CHECK: :[[@LINE+1]]:{{.*}} a subscript reaches back from a row
  for (long i = 1; i < n; i++) x[i] = x[i - 1] + a[2 * i * s - 1];
}

__attribute__((noinline)) void ahead(long n, long m, long s, T *restrict a, T *restrict x) {
  // CHECK: :[[@LINE+1]]:{{.*}} loop nest optimised
  for (long i = 1; i < n; i++)
    for (long j = 0; j < m; j++) x[i] += a[2 * i * s + m - 1 - j];
}

KERNEL(reaches_back) { back(n / 2, m, R, A[0], x); }
KERNEL(stays_in_its_row) { ahead(n / 2, m, R, A[0], x); }
