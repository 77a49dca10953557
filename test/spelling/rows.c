// Tables of row pointers are inspected on entry.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
// RUN: %same %force -mllvm -polly-forward-count -mllvm -polly-parallel -lgomp %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

KERNEL void product(int n, int m, int p, T **c, T **a, T **b) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} inspected row by row{{.*}} vector lanes
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 4{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 4
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++) c[i][j] += a[i][k] * b[k][j];
}

KERNEL void into_flat(int n, int m, T *sums, T **a) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} inspected row by row
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 1
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) sums[j] += a[i][j];
}

KERNEL void triangle(int n, T **a) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} inspected row by row
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < n; j++)
    for (int i = j + 1; i < n; i++) a[i][j] += a[i - 1][j];
}

KERNEL void if_present(int n, int m, T *sums, T **a, const T *wanted) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} only the data decides whether a row's pointer is read
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      if (wanted[i] > 3) sums[j] += a[i][j];
}

KERNEL void swapping(int n, int m, T **a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} {{left as it is|only in part}}
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++) a[i][j] += 2 * a[i + 1][j];
    T *row = a[i];
    a[i] = a[i + 1];
    a[i + 1] = row;
  }
}

DRIVER static void pack_triangle(T **rows) {
  for (int i = 0; i < ROWS; i++) rows[i] = X + i * (i + 1) / 2;
}

DRIVER int main(void) {
  CASE(product(13, 17, 11, XRows, YRows, ZRows));
  // Rows that are only read may be shared, and written ones may just touch.
  CASE(product(13, 17, 11, XRows, YRows, YRows));
  CASE(ZRows[3] = ZRows[7], product(13, 17, 11, XRows, YRows, ZRows));
  CASE(XRows[12] = XRows[0] + 17, product(13, 17, 11, XRows, YRows, ZRows));

  CASE(XRows[12] = XRows[0] + 16, product(13, 17, 11, XRows, YRows, ZRows));
  CASE(XRows[3] = XRows[7], product(13, 17, 11, XRows, YRows, ZRows));
  CASE(ZRows[10] = XRows[5] - 16, product(13, 17, 11, XRows, YRows, ZRows));
  CASE(product(13, 17, 11, XRows, XRows, ZRows));

  CASE(into_flat(13, 17, Y, XRows));
  CASE(into_flat(13, 17, XRows[12] + 16, XRows));
  CASE(triangle(13, XRows));
  // Ragged rows, each ending where the next begins.
  CASE(pack_triangle(XRows), triangle(13, XRows));
  CASE(if_present(13, 17, Y, XRows, Z));
  CASE(swapping(13, 17, XRows));
}
