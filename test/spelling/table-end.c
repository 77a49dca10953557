// The inspection reads no entry beyond those that the source reads. Here the
// pages around the table cannot be read.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#define T int
#include "Inputs/arena.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

KERNEL void every_eighth(int n, int m, T *sums, T **a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      if (i % 8 == 0) sums[j] += a[i][j];
}

KERNEL void rounded_down(int n, int m, T *sums, T **a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) sums[j] += a[i & ~7][j];
}

KERNEL void below_a_limit(int n, int m, int limit, T *sums, T **a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) sums[j] += i < limit ? a[i][j] : 1;
}

KERNEL void clamped_row(int n, int m, int k, T **a) {
  T *row = a[k > 0 ? k : 0];
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[12]$}}
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) a[i][j] += row[j];
}

int height;

KERNEL void row_is_the_bound(int m, T **a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int i = 0; i < height; i++)
    for (int j = 0; j < m; j++) a[i][j] = 1;
}

KERNEL void either_row_is_the_bound(int m, T **a, T **b) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} rows of two tables might overwrite a value
  for (int i = 0; i < height; i++)
    for (int j = 0; j < m; j++) a[i][j] = 2, b[i][j] = 1;
}

// The first store clears the width, so the rows at an offset are never used.
KERNEL void row_ends_a_lower_walk(int n, int m, int offset, T **a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      int width = height;
      a[i][j] = 0;
      if (i > 0)
        for (int k = 0; k < width; k++) a[offset + i][k] += a[i][k] + j;
    }
}

DRIVER int main(void) {
  long page = sysconf(_SC_PAGESIZE);
  char *pages = mmap(0, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + page, page, PROT_READ | PROT_WRITE)) return 1;
  fill();
  T **first = memcpy(pages + page, XRows, 9 * sizeof(T *));
  T **last = memcpy((T **)(pages + 2 * page) - 9, XRows, 9 * sizeof(T *));
  CASE(every_eighth(16, 11, Y, last));
  CASE(rounded_down(16, 11, Y, last));
  CASE(below_a_limit(16, 11, 9, Y, last));
  CASE(clamped_row(9, 11, 3, first));
  CASE(clamped_row(9, 11, -1, first));
  CASE(height = 3, row_ends_a_lower_walk(8, 8, 1, first));
  CASE(height = 3, first[0] = &height, row_ends_a_lower_walk(8, 1, -20, first));
  CASE(height = 9, row_is_the_bound(11, last));
  CASE(height = 1000, last[0] = &height, row_is_the_bound(1, last));
  CASE(height = 1000, last[0] = X, YRows[0] = &height, either_row_is_the_bound(1, last, YRows));
}
