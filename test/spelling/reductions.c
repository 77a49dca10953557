// Integer reductions pin no loop order, unless a partial result is used.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
// RUN: %same %force -mllvm -polly-forward-count -mllvm -polly-parallel -lgomp %s 2>&1 | FileCheck %s
#define T int
#include "Inputs/arena.h"

KERNEL int total(int n, int m, const int *a) {
  int sum = 5;
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) sum += a[i * m + j];
  return sum;
}

KERNEL int several(int n, int m, const int *a) {
  int most = 0, parity = 0;
  unsigned product = 1;
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      most = a[i * m + j] > most ? a[i * m + j] : most;
      parity ^= a[i * m + j];
      product *= a[i * m + j] | 1;
    }
  return most + parity + product % 1000;
}

KERNEL void diagonals(int n, int m, int *sums, const int *a) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) sums[i + j] -= a[i * m + j];
}

// Any other order of these four gives other numbers.
KERNEL void running(int n, int m, int *a) {
  int sum = 0;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) a[i * m + j] = sum += a[i * m + j];
}

KERNEL void after_each_column(int n, int m, int *sums, const int *a) {
  int sum = 0;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++) {
    for (int i = 0; i < n; i++) sum += a[i * m + j];
    sums[j] = sum;
  }
}

KERNEL int mixed(int n, int m, const int *a) {
  int sum = 0;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) sum = (sum + a[i * m + j]) ^ j;
  return sum;
}

KERNEL int alternating(int n, int m, const int *a) {
  int sum = 0;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) sum = a[i * m + j] - sum;
  return sum;
}

// By columns no partial sum overflows; by rows they do.
DRIVER static void fill_with_extremes(int n, int m) {
  for (int i = 0; i < n * m; i++) Y[i] = i / m % 2 ? -2000000000 : 2000000000;
}

DRIVER int main(void) {
  CASE(X[0] = total(13, 22, Y));
  CASE(fill_with_extremes(12, 22), X[0] = total(12, 22, Y));
  CASE(X[0] = several(13, 22, Y));
  CASE(diagonals(13, 22, X, Y));
  CASE(running(13, 22, X));
  CASE(after_each_column(13, 22, X, Y));
  CASE(X[0] = mixed(13, 22, Y));
  CASE(X[0] = alternating(13, 22, Y));
}
