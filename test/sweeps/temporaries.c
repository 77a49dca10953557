// RUN: %same %s -mllvm -polly-forward-sweep-tile=3 > %t.remarks
// RUN: FileCheck %s < %t.remarks
// RUN: not grep "'kept[a-z_]*' shrunk" %t.remarks
#include "check.h"
#include <stdlib.h>

#define BLUR(tmp)                                                              \
  for (int i = 0; i < n; i++)                                                  \
    for (int j = 0; j < m; j++) tmp[i][j] = A[i][j] + A[i][j + 1];             \
  for (int i = 1; i < n - 1; i++)                                              \
    for (int j = 0; j < m; j++) B[i][j] = tmp[i - 1][j] + tmp[i + 1][j] * 3

KERNEL(allocated) {
  T(*heap)[R] = malloc(sizeof *heap * R);
  // CHECK-DAG: 'heap' shrunk to a rolling window of {{8|16}} rows
  BLUR(heap);
  free(heap);
}

KERNEL(local) {
  T stack[R][R];
  // CHECK-DAG: 'stack' shrunk to a rolling window of {{8|16}} rows
  BLUR(stack);
}

KERNEL(vanishes) {
  T *point = malloc(sizeof *point * R);
  // CHECK-DAG: 'point' shrunk to a rolling window of one element
  for (int i = 0; i < n; i++) point[i] = x[i] * 3;
  for (int i = 0; i < n; i++) B[0][i] = point[i] * point[i] + x[i];
  free(point);
}

KERNEL(in_each_step) {
  T next[R][R];
  // CHECK-DAG: 'next' shrunk to a rolling window
  for (int t = 0; t < m / 2; t++) {
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++) next[i][j] = A[i - 1][j] + A[i + 1][j];
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++) A[i][j] = next[i][j] / 2;
  }
}

__attribute__((optnone, noinline)) static T peek(T *data, int at) { return data[at]; }

KERNEL(escapes) {
  T(*kept_escaping)[R] = calloc(R, sizeof *kept_escaping);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused
  BLUR(kept_escaping);
  x[0] = peek(kept_escaping[0], n / 2 * R);
  free(kept_escaping);
}

KERNEL(read_afterwards) {
  T(*kept_read)[R] = calloc(R, sizeof *kept_read);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused
  BLUR(kept_read);
  x[0] = kept_read[(int)peek(x, 1) + n / 2][0];
  free(kept_read);
}

// The last row that is read holds the zeros from before.
KERNEL(read_first) {
  T(*kept_zeros)[R] = calloc(R, sizeof *kept_zeros);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} fused
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) kept_zeros[i][j] = A[i][j] + A[i][j + 1];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) B[i][j] = kept_zeros[i][j] + kept_zeros[i + 1][j];
  free(kept_zeros);
}

KERNEL(allocated_in_each_step) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time
  for (int t = 0; t < m / 2; t++) {
    T(*fresh)[R] = malloc(sizeof *fresh * R);
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++) fresh[i][j] = A[i - 1][j] + A[i + 1][j];
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++) A[i][j] = fresh[i][j] / 2;
    free(fresh);
  }
}

// Each step relies on new zeros.
KERNEL(cleared_in_each_step) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} the callee is 'calloc'
  for (int t = 0; t < m / 2; t++) {
    T(*kept_fresh)[R] = calloc(R, sizeof *kept_fresh);
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++) kept_fresh[i][j] += A[i - 1][j];
    for (int i = 1; i < n; i++)
      for (int j = 0; j < m; j++) A[i][j] = kept_fresh[i + 1][j] / 2;
    free(kept_fresh);
  }
}

// With one row, only the original code runs, and it reads the zeros.
KERNEL(filled_for_the_original) {
  T filled[R][R];
  memset(filled, 0, sizeof filled);
  // CHECK-DAG: 'filled' shrunk to a rolling window
  if (n > 1)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++) filled[i][j] = A[i][j] + A[i + 1][j];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) A[i][j] = filled[i][j] + 1;
}
