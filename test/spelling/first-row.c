// Behind a loop up to i, LLVM knows where i is zero, and there loads a[0] for a[i].
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

KERNEL void solve(int n, int m, T **x, T **a) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} inspected row by row{{.*}} vector lanes
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 2{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 2
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      for (int k = 0; k < i; k++) x[i][j] -= a[i][k] * x[k][j];
      x[i][j] /= a[i][i];
    }
}

#define CHOICE(name, special, row)                                             \
  KERNEL void name(int n, T **x, T **a) {                                      \
    for (int j = 0; j < n; j++)                                                \
      for (int i = 0; i < n; i++) {                                            \
        T *from, sum = 0;                                                      \
        if (special) {                                                         \
          from = row;                                                          \
        } else {                                                               \
          from = a[i];                                                         \
          for (int k = 0; k < n; k++) sum += from[k];                          \
        }                                                                      \
        x[i][j] += from[j] + sum;                                              \
      }                                                                        \
  }
// CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
CHOICE(third_row, i == 2, a[2])
// CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
CHOICE(diagonal, i == j + 1, a[j + 1])
// In each of these, the two rows differ somewhere.
// CHECK-DAG: :[[@LINE+1]]:{{.*}} an array's address changes inside the nest
CHOICE(second_row, i == 0, a[1])
// CHECK-DAG: :[[@LINE+1]]:{{.*}} an array's address changes inside the nest
CHOICE(first_two, i <= 1, a[0])
// CHECK-DAG: :[[@LINE+1]]:{{.*}} an array's address changes inside the nest
CHOICE(not_first, i == j, a[0])
// CHECK-DAG: :[[@LINE+1]]:{{.*}} an array's address changes inside the nest
CHOICE(below_diagonal, i >= j, a[j])
// CHECK-DAG: :[[@LINE+1]]:{{.*}} an array's address changes inside the nest
CHOICE(other_table, i == 0, x[0])

// The inspection would take all the rows up to the pivot.
KERNEL void far_row(int n, int pivot, T **x) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} an array's address changes inside the nest
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      x[i][j] /= 2;
      if (i > j) x[i][j] += x[pivot][j];
    }
}

DRIVER int main(void) {
  CASE(solve(13, 17, XRows, YRows));
  CASE(solve(3, 17, XRows, YRows));
  CASE(YRows[0] = XRows[3], solve(13, 17, XRows, YRows));
  CASE(XRows[0] = XRows[12] + 16, solve(13, 17, XRows, YRows));
  CASE(far_row(13, 31, XRows));
  CASE(third_row(13, XRows, YRows));
  CASE(diagonal(13, XRows, YRows));
  CASE(second_row(13, XRows, YRows));
  CASE(first_two(13, XRows, YRows));
  CASE(not_first(13, XRows, YRows));
  CASE(below_diagonal(13, XRows, YRows));
  CASE(other_table(13, XRows, YRows));
}
