// Trip counts, counters that wrap around, and values used after the nest.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

KERNEL long last_counters(int n, int m, T **a) {
  int i = 0, j = -1;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (; i < n; i++)
    for (j = i; j < m; j += 2) a[j][i] += j;
  return i * 100 + j;
}

KERNEL long last_pointer(int n, int m, int gap, T *out, T **a) {
  T *to = out;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int i = 0; i < n; i++, to += gap)
    for (int j = 0; j < m; j++) *to++ += a[j][i];
  return to - out;
}

KERNEL void narrow(int n, int m, long start, T *out, const T *in, T **a) {
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because a counter or a subscript might have wrapped around: 1
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) out[i * m + j] += a[i][j] + in[(int)(start + 9 * i + j)];
}

// The low half of `wide` is right whatever the sign of `start`.
KERNEL void low_bits(int n, int m, int start, T **a) {
  long wide = (unsigned)start;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (int j = 0; j < m; j++, wide++)
    for (int i = 0; i < n; i++) a[i][j] += (int)wide;
}

KERNEL void all_bits(int n, int m, int start, T **a) {
  long wide = (unsigned)start;
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[12]$}}
  for (int j = 0; j < m; j++, wide++)
    for (int i = 0; i < n; i++) a[i][j] += wide;
}

DRIVER int main(void) {
  CASE(Y[0] = last_counters(9, 14, XRows));
  CASE(Y[0] = last_counters(9, 5, XRows));
  CASE(Y[0] = last_pointer(9, 11, 2, Y, XRows));
  CASE(Y[0] = last_pointer(9, 11, -2, Y, XRows));
  CASE(narrow(13, 11, -20, Y, Z, XRows));
  CASE(narrow(13, 11, 1L << 32, Y, Z, XRows));
  for (int start = -5; start <= 5; start += 10) {
    CASE(low_bits(9, 11, start, XRows));
    CASE(all_bits(9, 11, start, XRows));
  }
}
