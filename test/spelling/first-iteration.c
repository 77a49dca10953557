// A loop that tests at its end runs once even if it starts beyond its bound.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

KERNEL void upwards(int n, T *sums, T **a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[12]}}{{$}}
  for (int i = 0; i < n; i++) {
    int j = i;
    do sums[j] += a[j][i];
    while (++j < 5);
  }
}

KERNEL void downwards(long from, long n, T *sums, T **a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[12]}}{{$}}
  for (long i = from; i < n; i++) {
    long j = i;
    do sums[j] += a[j][i];
    while (--j > 3);
  }
}

KERNEL void to_a_pointer(long from, long n, T *sums, T **a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[12]}}{{$}}
  for (long i = from; i < n; i++) {
    T *to = sums;
    do *to += a[i][to - sums];
    while (++to < sums + i);
  }
}

// Beyond its bound this one goes all the way round.
KERNEL void until_equal(long n, T *sums, T **a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (long i = 0; i < n; i++) {
    unsigned char j = i;
    do sums[j] += a[i][j];
    while (++j != 5);
  }
}

DRIVER int main(void) {
  CASE(upwards(5, Y, XRows));
  CASE(upwards(9, Y, XRows));
  CASE(downwards(4, 9, Y, XRows));
  CASE(downwards(0, 9, Y, XRows));
  CASE(to_a_pointer(1, 9, Y, XRows));
  CASE(to_a_pointer(0, 9, Y, XRows));
  CASE(until_equal(5, Y, XRows));
  CASE(until_equal(9, Y, XRows));
}
