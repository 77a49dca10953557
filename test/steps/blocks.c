// RUN: %same %force %s | FileCheck %s
// RUN: %same %s -march=native -DT=float > /dev/null
#include "check.h"

KERNEL(independent_sums) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}}loop at line [[@LINE+1]] unrolled and jammed by
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) x[i] += A[i][j] * B[0][j];
}

KERNEL(each_sum_needs_the_one_before) {
  // CHECK-DAG: loop at line [[@LINE+1]] is not unrolled and jammed: a dependence forbids it
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) x[i + 1] = x[i + 1] * 0.5 + A[i][j] * x[i] / 4;
}

KERNEL(skewed_rows) {
  // CHECK-DAG: loop at line [[@LINE+1]] unrolled and jammed by {{.}}, skewed by
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) A[i][j] = (A[i][j - 1] + A[i - 1][j + 1] + A[i + 1][j]) / 3;
}

KERNEL(beyond_any_skew) {
  // CHECK-DAG: loop at line [[@LINE+1]] is not unrolled and jammed: a dependence forbids it
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) A[i][j] = (A[i][j - 1] + A[i - 1][j + 4] + A[i + 1][j]) / 3;
}

KERNEL(lanes_part_at_the_diagonal) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}}loop at line [[@LINE+1]] unrolled and jammed by
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) x[i] -= A[i][j] * x[j];
    x[i] /= A[i][i] + 20;
  }
}

KERNEL(newest_value_comes_first) {
  // CHECK-DAG: loop at line [[@LINE+1]] is not unrolled and jammed: a dependence forbids it
  for (int i = 0; i < n; i++) {
    for (int j = i - 1; j >= 0; j--) x[i] -= A[i][j] * x[j];
    x[i] /= A[i][i] + 20;
  }
}

KERNEL(lanes_start_apart) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} unrolled and jammed by {{.*}} unrolled and jammed by
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = i + 1; k < n; k++) B[i][j] += A[k][i] * B[k][j];
}
