// RUN: %same %force %s | FileCheck %s
#include "check.h"

KERNEL(rotating) {
  for (int j = 0; j < m; j++) {
    T older = A[0][j], newer = A[1][j];
    for (int i = 2; i < n; i++) {
      // CHECK-DAG: :[[@LINE+2]]:{{.*}} 'older' reloaded instead of carried
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'newer' reloaded instead of carried
      T next = older * 0.5 + newer * B[i][j];
      A[i][j] = next;
      older = newer, newer = next;
    }
  }
}

KERNEL(element_changes_after_the_store) {
  for (int j = 0; j < m; j++) {
    T last = A[0][j];
    for (int i = 1; i < n; i++) {
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'last' is not reloaded instead of carried: the element that held it may be overwritten
      last = last * B[i][j];
      A[i][j] = last;
      A[5][j] += 1;
    }
  }
}

KERNEL(starts_from_a_memset) {
  for (int i = 0; i < n; i++) {
    memset(A[i], 0, m * sizeof(T));
    for (int j = 0; j < m; j++) {
      T sum = 0;
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'sum' reloaded instead of carried
      for (int k = 1; k < n; k++) B[k][j] += sum, A[i][j] = sum += C[k][j], A[i + 1][k] += 0.5;
    }
  }
}

KERNEL(starts_from_another_constant) {
  for (int i = 0; i < n; i++) {
    memset(A[i], 0, m * sizeof(T));
    for (int j = 0; j < m; j++) {
      T sum = 1;
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'sum' is not reloaded instead of carried: no array element
      for (int k = 1; k < n; k++) B[k][j] += sum, A[i][j] = sum += C[k][j], A[i + 1][k] += 0.5;
    }
  }
}
