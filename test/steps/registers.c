// RUN: %same %force %s -mllvm -polly-forward-block=false | FileCheck %s
// RUN: %same %force %s -DT=unsigned > /dev/null
// RUN: %same %force %s -DT=float -march=native > /dev/null
#include "check.h"

KERNEL(lagged) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} 'x[]' carried in a register from its store (distance 3)
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'x[]' carried in a register from its store (distance 5)
  for (int i = 8; i < n + 8; i++) x[i] = x[i - 3] / 2 + x[i - 8] / 4;
}

KERNEL(backward_with_a_stride) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} carried in a register from its store (distance 3)
  for (int i = n; i > 0; i--) x[2 * i] = x[2 * i + 6] / 2 + x[2 * i + 1];
}

KERNEL(another_store_in_between) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} is not carried in a register from its store: the element that held it may be overwritten
  for (int i = 3; i < n; i++) x[i] = x[i - 3] / 2 + 1, x[2 * i - 6] += 2;
}

KERNEL(too_far) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} exceeds -polly-forward-max-distance (distance 13)
  for (int i = 13; i < n + m; i++) x[i] = x[i - 13] / 2 + 1;
}

KERNEL(last_writer_wins) {
  for (int i = 3; i < n; i++) {
    x[i] = x[i - 3] / 2;
    if (A[0][i] > 1) x[i - 1] = 5;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} carried in a register from its store (distance 2)
    if (A[1][i] > 1) x[i] += x[i - 2];
  }
}

KERNEL(only_a_conditional_store) {
  for (int i = 3; i < n; i++)
    if (A[0][i] > 1) x[i] = x[i - 3] / 2;
}

KERNEL(sliding_window) {
  T run = 0;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} kept in a register from an earlier load (distance 2)
  for (int i = 0; i < n; i++) A[0][i] = run = run / 2 + x[i] * x[i + 2];
}

KERNEL(window_that_vectorises) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} is not kept in a register from an earlier load: the loop is faster vectorised
  for (int i = 0; i < n; i++) A[0][i] = x[i] * x[i + 2] + B[0][i];
}

KERNEL(overwritten_store) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} not stored before it is overwritten (distance 2)
  for (int i = 0; i < n; i++) x[i + 2] = A[0][i], x[i] = A[1][i];
}

KERNEL(store_read_before_it_is_overwritten) {
  for (int i = 0; i < n; i++) x[i + 2] = A[0][i], B[0][i] = x[i + 1], x[i] = A[1][i];
}

KERNEL(below_the_diagonal) {
  for (int i = 0; i < n; i++)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} promoted to a register
    for (int j = 0; j < i; j++) x[i] -= A[i][j] * x[j] / 32;
}

KERNEL(up_to_the_diagonal_and_beyond) {
  for (int i = 0; i < n; i++)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} is not promoted to a register: the element that held it may be overwritten
    for (int j = 0; j < m; j++) x[i] -= x[j] / 32, x[j] += 1;
}

KERNEL(written_back_only_if_written) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} promoted to a register
      if (x[j] * A[i][j] > x[i]) x[i] = A[i][j];
}

KERNEL(hoisted) {
  for (int i = 0; i < n; i++)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} hoisted out of the loop
    for (int j = i + 1; j < m; j++) x[j] += x[i] / 8;
}

KERNEL(load_that_may_not_run) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < m; j++)
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} is not hoisted out of the loop: loading it early might touch memory
      if (A[i][j] > 1) x[j] += x[i] / 8;
}

T table[R];
KERNEL(conditional_load_from_a_global) {
  memcpy(table, x, sizeof table);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'table[]' loaded ahead of its branch
  for (int i = 2; i < n; i++) if (x[i] > 1) x[i] = table[i] + x[i - 2];
}

// Two loads seed one register; in a loop of one iteration only one is exact.
KERNEL(short_loop_with_early_loads) {
  memcpy(table, x, sizeof table);
  T sum = 0;
  for (int i = 0; i < n; i++) {
    table[i] *= 3;
    if (A[0][i] > 0) sum = sum / 2 + table[i + 1] + table[i + 2];
  }
  x[0] = sum;
}
