// RUN: %same %force %s | FileCheck %s
// RUN: %same %s -march=native > /dev/null
// RUN: %same %s -DT=unsigned > /dev/null
#include "check.h"

KERNEL(column_walk) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: loop at line [[@LINE+1]] interchanged to be the innermost
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) A[i][j] += B[i][j] * A[i + 1][j + 1];
}

KERNEL(dependence_against_the_interchange) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{[^i]*$|.*(jammed|regenerated)}}
  for (int j = 1; j < m; j++)
    for (int i = 0; i < n; i++) A[i][j] += B[i][j] * A[i + 1][j - 1];
}

KERNEL(loops_of_different_origin_line_up) {
  for (int i = 0; i < n; i++)
    // CHECK-DAG: loop at line [[@LINE+1]] interchanged to be the innermost
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[k][j];
      A[i][j] /= B[j][j] + 30;
    }
}

KERNEL(distributed) {
  for (int i = 0; i < n; i++)
    // CHECK-DAG: loop at line [[@LINE+1]] distributed
    for (int j = 0; j < m; j++) {
      C[i][j] += 1;
      for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];
      x[j] += C[i][j] * 2;
    }
}

KERNEL(cycle_prevents_distribution) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      C[i][j] += x[j];
      for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];
      x[j + 1] = C[i][j] / 64;
    }
}

KERNEL(invariant_but_for_one_iteration) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < m; i++)
      // CHECK-DAG: loop at line [[@LINE+1]] split around one iteration
      for (int j = 0; j < n; j++) A[i][j] = (A[i][j] + A[i][k] * B[k][j]) / 4;
}

KERNEL(recurrence_beside_the_pivot) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < m; i++)
      for (int j = 0; j < n; j++) A[i][j + 1] = (A[i][j] + A[i][k] * B[k][j]) / 4;
}
