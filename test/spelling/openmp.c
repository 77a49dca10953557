// Each of three threads gets its share of the nest.
// RUN: %same %force -mllvm -polly-forward-count -fopenmp=libomp %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

KERNEL void collapsed(int n, int m, int p, T *c, const T *a, const T *b) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} split by its quotient and remainder
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 3{{$}}
#pragma omp parallel for collapse(2) num_threads(3)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < p; k++) sum += a[i * p + k] * b[k * m + j];
      c[i * m + j] = sum;
    }
}

KERNEL void shared_rows(int n, int m, T **a) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged{{.*}} inspected row by row
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 3{{$}}
#pragma omp parallel for num_threads(3)
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) a[i][j] += a[i - 1][j];
}

DRIVER int main(void) {
  CASE(collapsed(9, 11, 7, X, Y, Z));
  // No share is made of whole rows.
  CASE(collapsed(10, 11, 7, X, Y, Z));
  CASE(shared_rows(9, 22, XRows));
}
