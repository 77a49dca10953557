// Steps, strides and block sizes that are known only at run time.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

// One version is for a column stride of 1, and one for the others.
KERNEL void strided(int n, int m, T *a, const T *b, int down, int across) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}}interchanged
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 2{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 3{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) a[i * down + j * across] = a[i * down + j * across] / 3 + b[i + j];
}

// Beside a[i * row + j], a[i * row] is a column, and shows no stride that might be 1.
KERNEL void first_column(int n, int m, int row, T *a, const T *b) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) a[i * row + j] += b[i * row] * b[i * row + j];
}

// An offset is no contiguous subscript, so the guess stays.
KERNEL void offset(int n, int m, long down, long across, long start, T *a, const T *b) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} only if the smallest strides are 1
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) a[i * down + j * across] += b[start + i * down + j * across];
}

// The step is zero or negative only where the loop then ends all the same.
KERNEL void stepping(int from, int to, int step, int m, T *a, const T *b) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (int j = 0; j < m; j++)
    for (int i = from, left = 12; i < to && left > 0; i += step, left--)
      a[i * m + j] = a[i * m + j] / 3 + b[j];
}

static int least(int x, int y) { return x < y ? x : y; }

KERNEL void blocked(int n, int m, int block, T *a, const T *b) {
  for (int start = 0; start < n; start += block)
    // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
    // CHECK-DAG: :[[@LINE+1]]: the new code ran: 17{{$}}
    for (int j = 0; j < m; j++)
      for (int i = start; i < least(start + block, n); i++) a[i * m + j] += b[j * n + i];
}

KERNEL void bumped(int n, int m, int gap, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 3{{$}}
  while (n--) {
    for (const T *from = in, *end = in + m; from != end; from++) *out++ += *from;
    in += gap;
  }
}

KERNEL void gathered(int n, int m, T *out, const T *table, const unsigned char *index) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}}interchanged
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 2
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) out[i * m + j] += table[index[i * m + j]];
}

DRIVER int main(void) {
  CASE(offset(9, 11, 13, 1, 5, X, Y));
  CASE(first_column(9, 11, 13, X, Y));
  CASE(strided(9, 11, X, Y, 11, 1));
  CASE(strided(9, 11, X, Y, -13, 1));
  CASE(strided(9, 11, X, Y, 22, 2));
  CASE(strided(9, 11, X, Y, 1, 9));
  CASE(strided(9, 11, X, Y, 11, -1));
  // Here two iterations store to one element.
  CASE(strided(9, 11, X, Y, 10, 1));
  CASE(strided(9, 11, X, Y, 0, 1));
  CASE(strided(9, 11, X, Y, 11, 0));
  CASE(strided(9, 11, X, Y, 3, -2));

  CASE(stepping(0, 9, 1, 11, X, Y));
  CASE(stepping(-4, 20, 3, 11, X, Y));
  CASE(stepping(0, 9, 0, 11, X, Y));
  CASE(stepping(0, 9, -2, 11, X, Y));

  CASE(blocked(13, 11, 5, X, Y));
  CASE(blocked(13, 11, 1, X, Y));
  CASE(blocked(13, 11, 20, X, Y));

  CASE(bumped(9, 11, 11, X, Y));
  CASE(bumped(9, 11, 0, X, Y));
  CASE(bumped(9, 11, -5, X, Y));
  CASE(bumped(9, 11, 11, X + 1, X));

  unsigned char index[99];
  for (int i = 0; i < 99; i++) index[i] = 255 - i * 37 % 256;
  CASE(gathered(9, 11, X, Y, index));
  CASE(gathered(9, 11, X, X, index));
  CASE(gathered(9, 11, X + 255, X, index));
}
