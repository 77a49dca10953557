// RUN: %same %force %s | FileCheck %s
// RUN: %same %force %s -mllvm -polly-position=early > /dev/null
#include "check.h"

KERNEL(recomputed) {
  for (int i = 0; i < n; i++) {
    // CHECK-DAG: :[[@LINE+2]]:{{.*}} 'scale' recomputed at its use
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'x[]' loaded again at its use
    T scale = x[i] * 3;
    for (int j = 0; j < m; j++) A[i][j] += scale;
  }
}

KERNEL(overwritten_before_its_use) {
  for (int i = 0; i < n; i++) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'first' is not forwarded: the element that held it may be overwritten
    T first = A[i][0];
    for (int j = 0; j < m; j++) A[i][j] += first;
  }
}

KERNEL(reloaded_from_its_copy) {
  for (int i = 0; i < n; i++) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'saved' reloaded from where it was stored
    T saved = A[i][0];
    x[i] = saved;
    for (int j = 0; j < m; j++) A[i][j] += saved;
  }
}

KERNEL(copy_overwritten_too) {
  for (int i = 0; i < n; i++) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'saved' is not forwarded: the element that held it may be overwritten
    T saved = A[i][0];
    x[i] = saved;
    for (int j = 0; j < m; j++) A[i][j] += saved, x[j] += 1;
  }
}

KERNEL(division_is_not_repeated) {
  for (int i = 0; i < n; i++) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'inverse' is not forwarded: recomputing it costs more
    T inverse = 1 / x[i];
    for (int j = 0; j < m; j++) A[j][i] *= inverse;
  }
}

KERNEL(into_a_region_statement) {
  for (int i = 0; i < n; i++) {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'limit' recomputed at its use
    T limit = x[i] + 0.25;
    for (int j = 0; j < m; j++)
      if (A[i][j] > limit) B[i][j] = limit;
  }
}
