// Rows whose length only a stride gives are priced like any others, not as if it were round.
// RUN: %clang %s --target=x86_64-linux-gnu -march=x86-64-v3 -S -o /dev/null -mllvm -polly-forward-print-prices 2>&1 \
// RUN:   | FileCheck %s
// Threads divide a row of sums from 1 KiB a share, and rows that they store to only into whole pages.
// RUN: rm -rf %t && mkdir %t
// RUN: %clang %s -S -o /dev/null -mllvm -polly-parallel -mllvm -polly-forward-export-plan=%t
// RUN: grep 'shortest: *128' %t/*.plain.*
// RUN: grep 'shortest: *512' %t/*.running.*
// With threads, the new code has the least sizes that it has on one.
// RUN: %clang %s -S -o /dev/null -mllvm -polly-forward-break-even -mllvm -polly-parallel -mllvm -polly-forward-print-prices 2>&1 \
// RUN:   | grep -x '  (p_1) >= 6'
#include <assert.h>

// CHECK: plain: gain
// CHECK: source: {{.*}} trips of [[CYCLES:[0-9.]+]] cycles
void plain(int n, int m, const double *a, double *total) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++) sum += a[i * m + j];
    total[j] = sum;
  }
}

// CHECK: strided: gain
// CHECK: source: {{.*}} trips of [[CYCLES]] cycles
void strided(int n, int m, int width, const double *a, double *total) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
      assert(j < width);
      sum += a[i * width + j];
    }
    total[j] = sum;
  }
}

void running(int n, int m, double *a) {
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) a[i * m + j] += a[(i - 1) * m + j];
}
