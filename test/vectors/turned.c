// The rows of a matrix that is read once go in lanes, through squares that are turned in registers.
// REQUIRES: x86_64
// RUN: %same %s -DLARGE -DT=float -march=native
// RUN: %same %s -march=native %force
// RUN: %same %s -DLARGE -march=native %force -mllvm -polly-parallel -lgomp
// RUN: %clang %s -DLARGE -march=znver4 -c -o %t.o -Rpass=polly-forward -fno-caret-diagnostics 2> %t.remarks
// RUN: FileCheck %s < %t.remarks && FileCheck %s --check-prefix=NONE < %t.remarks
// RUN: %clang %s -DLARGE -DT=float -march=x86-64-v3 -c -o %t.o -Rpass=polly-forward 2>&1 | grep 'turned in registers'
// Narrower vectors gain too little.
// RUN: %clang %s -DLARGE -march=x86-64-v3 -c -o %t.o -Rpass=polly-forward 2>&1 | not grep 'turned in registers'
#include "check.h"

KERNEL(times_a_vector) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} turned in registers
  for (int i = 0; i < n; i++) {
    T sum = 0;
    for (int k = 0; k < m; k++) sum += A[i][k] * B[0][k];
    x[i] = sum;
  }
}

KERNEL(two_matrices) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} turned in registers
  for (int i = 0; i < n; i++)
    for (int k = 1; k < m; k++) x[i] = x[i] / 2 + (A[i][k] - C[1][i]) * B[i + 1][k - 1];
}

// Both passes find a strip of rows in the cache.
KERNEL(normalise_rows) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} tiled{{.*}} turned in registers
  for (int i = 0; i < n; i++) {
    T sum = 1;
    for (int k = 0; k < m; k++) sum += A[i][k] * A[i][k];
    for (int k = 0; k < m; k++) A[i][k] /= sum;
  }
}

// The vector is the one that it writes.
KERNEL(in_place) {
  // NONE-NOT: :[[@LINE+1]]:{{.*}} turned in registers
  for (int i = 0; i < n; i++)
    for (int k = 0; k < m; k++) x[i] += A[i][k] * x[k] / 512;
}

// Each row has its own steps.
KERNEL(triangle) {
  // NONE-NOT: :[[@LINE+1]]:{{.*}} turned in registers
  for (int i = 0; i < n; i++)
    for (int k = 0; k < i; k++) x[i] += A[i][k] * B[0][k];
}

// A temporary that shrinks to a few rows keeps its sum out of the lanes.
KERNEL(beside_a_window) {
  T(*t)[1200] = __builtin_malloc(sizeof(T) * 1200 * 1200);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} window
  for (int i = 0; i < n; i++)
    for (int k = 0; k < m; k++) t[i][k] = A[i][k] * 3 + 1;
  for (int i = 1; i < n - 1; i++)
    for (int k = 0; k < m; k++) x[i] += t[i + 1][k] * t[i - 1][k];
  __builtin_free(t);
}
