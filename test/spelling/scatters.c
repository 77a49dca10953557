// Accesses whose addresses come from data keep their order, and free the rest.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#define T unsigned
#include "Inputs/arena.h"

#define ARRAYS int n, int m, T *a, T *b, const unsigned char *index

KERNEL void histogram(ARRAYS) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 1
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      a[index[i * m + j]] = 3 * a[index[i * m + j]] + j;
      b[i * m + j] ^= j;
    }
}

KERNEL void last_store_wins(ARRAYS) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) a[index[i * m + j] & 3] = b[i * m + j];
}

KERNEL void also_affine(ARRAYS) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) a[index[i * m + j] & 7] = 3 * a[j] + b[i * m + j];
}

KERNEL void read_before_it_is_overwritten(ARRAYS) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++) {
    T old = a[index[j] & 3];
    for (int i = 0; i < n; i++) a[index[i] & 3] += b[i * m + j];
    b[j] = old;
  }
}

KERNEL void squares(ARRAYS) {
  T sum = 0;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      sum += a[i * i];
      a[i * j] = i + 3 * j;
    }
  b[0] = sum;
}

DRIVER int main(void) {
  unsigned char index[99];
  for (int i = 0; i < 99; i++) index[i] = i * i % 23;
  CASE(histogram(9, 11, X, Y, index));
  CASE(histogram(9, 11, X, X + 5, index));
  CASE(last_store_wins(9, 11, X, Y, index));
  CASE(also_affine(9, 11, X, Y, index));
  CASE(read_before_it_is_overwritten(9, 11, X, Y, index));
  CASE(squares(9, 11, X, Y, index));
}
