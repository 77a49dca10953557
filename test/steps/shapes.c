// RUN: %same %force %s | FileCheck %s
#include "check.h"

KERNEL(three_ranks) {
  T(*cube)[6][5] = (void *)A;
  // CHECK-DAG: 'A' given back its dimensions [][6][5]
  for (int k = 0; k < m; k++)
    for (int j = 0; j < n % 7; j++)
      for (int i = 1; i < n; i++) cube[i][j][k] += cube[i - 1][j][k];
}

// From m > 20 on, the rows overlap and the original code must run.
KERNEL(assumed_rows) {
  // CHECK-DAG: 'x' given back its dimensions [][20]
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) x[20 * i + j] += x[20 * i - 20 + j] * 0.5;
}

KERNEL(overlapping_windows) {
  // CHECK-DAG: 'x' is not given back its dimensions: its subscripts do not stay within rows
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) x[3 * i + j] = x[3 * i + j] * 0.5 + A[i][j];
}

// Polly's own check on the last column holds only for m == 1.
__attribute__((noinline)) void edges(int n, int m, T (*restrict a)[m], T (*restrict b)[m]) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest optimised
  for (int i = 0; i < n; i++) {
    b[i][0] = a[i][0];
    for (int j = 1; j < m - 1; j++) b[i][j] = a[i][j + 1] + b[i][j - 1] * 0.5;
    b[i][m - 1] += a[i][0];
  }
}
KERNEL(variable_rows) { edges(n, m + 1, (void *)A, (void *)B); }
// RUN: rm -rf %t.dir && %clang %s -c -o %t.o -mllvm -polly-only-func=edges -mllvm -polly-forward-lift=false -mllvm -polly-forward-report=%t.dir
// RUN: cat %t.dir/* | FileCheck %s --check-prefix=SIZES
// SIZES: "run_time_check": "p_0 >= 1 && p_0 <= 1073741824 && p_1 >= 3 && p_1 <= 1073741824 &&

KERNEL(bytes) {
  unsigned char *in = (void *)A;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest optimised: {{.*}}interchanged
  for (int j = 0; j < m; j++)
    // CHECK-DAG: split into subscripts
    for (int i = 0; i < n; i++) x[j] += in[i * m + j];
}

KERNEL(unsigned_indices_and_padded_rows) {
  T *a = A[0];
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest optimised: {{.*}}interchanged
  for (unsigned j = 0; j < m; j++)
    for (unsigned i = 0; i < n; i++) a[i * (m + n) + j] += x[i];
}

// The index wraps around on purpose, so the original code must run.
__attribute__((noinline)) void strided(unsigned n, unsigned m, unsigned row, T *restrict a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} loop nest optimised: {{.*}}interchanged
  for (unsigned j = 0; j < m; j++)
    for (unsigned i = 0; i < n; i++) a[i * row + j + 900] += i;
}
KERNEL(wrapping_index) { strided(n, m, -30u, A[0]), strided(n, m, 27, B[0]); }
