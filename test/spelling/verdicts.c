// What cannot be optimised leaves the rest of a nest its chance, and each part
// gets a verdict at its own line.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

KERNEL void time_loop(int steps, int n, T **a, T *b) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: only in part, at line [[@LINE+5]];{{.*}} 'printf'
  for (int t = 0; t < steps; t++) {
    printf("%a\n", a[0][0]);
    // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
    // CHECK-DAG: :[[@LINE+1]]: the new code ran: 4{{$}}
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++) a[i][j] += b[i];
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}}(line [[@LINE+3]]){{.*}} 'printf'
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++)
        printf("%a\n", b[i] += a[i][j] / 64);
  }
}

KERNEL void until_settled(int n, T *a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: only in part
  while (a[0] > 0.01) {
    // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
    // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[1-9]}}{{$}}
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++) a[i * n + j] /= 3;
  }
}

DRIVER int main(void) {
  CASE(time_loop(4, 9, XRows, Y));
  CASE(until_settled(9, X));
}
