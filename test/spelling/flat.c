// Loops are recovered from / and %, and ranks from products of sizes.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

KERNEL void transpose(int n, int m, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} split by its quotient and remainder
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 3{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 1
  for (int k = 0; k < n * m; k++) out[k % m * n + k / m] += in[k];
}

KERNEL void range(int from, int to, int m, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} split by its quotient and remainder
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (int k = from; k < to; k++) out[k % m * 20 + k / m] += in[k];
}

KERNEL void three_digits(int n, int m, int p, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} split by its quotient and remainder
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (int k = 0; k < n * m * p; k++) out[(k % p * m + k / p % m) * n + k / p / m] = in[k];
}

KERNEL void heads(int n, int count, int size, T *out, const T *packed) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (int h = 0; h < count; h++)
    for (int d = 0; d < size; d++)
      for (int t = 0; t < n; t++)
        out[(t * count + h) * size + d] +=
            packed[t * 3 * count * size + count * size + h * size + d];
}

DRIVER int main(void) {
  CASE(transpose(9, 11, X, Y));
  CASE(transpose(1, 11, X, Y));
  CASE(transpose(9, 1, X, Y));
  CASE(transpose(9, 11, X, X));
  CASE(transpose(-3, -4, X, Y));
  CASE(transpose(9, 0, X, Y));

  CASE(range(0, 99, 11, X, Y));
  CASE(range(22, 99, 11, X, Y));
  // Partial rows, and quotients that round upwards.
  CASE(range(0, 98, 11, X, Y));
  CASE(range(1, 100, 11, X, Y));
  CASE(range(3, 7, 11, X, Y));
  CASE(range(-22, 22, 11, X, Y));
  CASE(range(0, 99, -11, X, Y));

  CASE(three_digits(5, 7, 9, X, Y));
  CASE(three_digits(5, 1, 9, X, Y));
  CASE(three_digits(5, -2, -3, X, Y));
  CASE(heads(7, 3, 9, X, Y));
  CASE(heads(7, 1, 1, X, Y));
}
