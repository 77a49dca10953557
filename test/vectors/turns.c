// Where no loop is free, threads take turns: in waves of tiles, or on each side of a pivot.
// DEFINE: %{threads} = %s -DLARGE -mllvm -polly-parallel -lgomp
// RUN: %same %{threads} %force -march=native > %t.remarks
// RUN: FileCheck %s < %t.remarks && FileCheck --check-prefix=NONE %s < %t.remarks
// RUN: for count in 1 3 7; do env OMP_NUM_THREADS=$count OMP_WAIT_POLICY=passive %t | diff - %t.expected || exit; done
// With one thread for all shares, they run in order: a tile that needs a later share's always shows.
// RUN: %same %{threads} %force -DT=unsigned -mllvm -polly-num-threads=3 | FileCheck %s
// RUN: env OMP_THREAD_LIMIT=1 %t | diff - %t.expected
// RUN: %same %{threads} -mllvm -polly-omp-backend=LLVM -fopenmp=libomp %force | FileCheck %s
// The threads do start.
// RUN: %clang %{threads} %force -DT=unsigned -DONLY_WAVES -o %t
// RUN: env OMP_NUM_THREADS=2 OMP_DISPLAY_AFFINITY=true %t 2>&1 | grep '^level 1'
// RUN: %clang %{threads} -S -emit-llvm -o %t.ll -Rpass=polly-forward 2>&1 | FileCheck --check-prefix=PRICED %s
// RUN: grep 'cmpxchg volatile' %t.ll
#include "check.h"

#define INSIDE for (int i = 1; i < n; i++) for (int j = 1; j < m; j++)

KERNEL(table) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel as a wavefront
  INSIDE A[i][j] = (A[i - 1][j] + A[i][j - 1] + A[i - 1][j - 1]) / 3 + B[i][j];
}

KERNEL(nine_points) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel as a wavefront
  INSIDE A[i][j] = (A[i - 1][j + 1] + A[i][j - 1] + A[i + 1][j - 1] + A[i + 1][j + 1]) / 5 + B[i][j];
}

KERNEL(one_rolling_row) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel as a wavefront
  INSIDE x[j] = (x[j - 1] + x[j + 1]) / 3 + B[i][j];
}

// The store is not sure to run, so no page is claimed for it.
KERNEL(sparse) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel as a wavefront
  INSIDE if (B[i][j] > 1) A[i][j] = (A[i - 1][j] + A[i][j - 1]) / 3 + 1;
}

// One thread would then fetch the table from the others.
KERNEL(then_a_serial_pass) {
  T sum = 0;
  // PRICED-NOT: :[[@LINE+1]]:{{.*}} as a wavefront
  INSIDE A[i][j] = (A[i - 1][j] + A[i][j - 1]) / 3 + B[i][j];
  INSIDE sum = sum / 2 + A[i][j];
  x[0] = sum;
}

#ifndef ONLY_WAVES
// A row needs the far end of the one before.
KERNEL(whole_rows) {
  // NONE-NOT: :[[@LINE+1]]:{{.*}} run in parallel
  INSIDE A[i][j] = (A[i - 1][m - 1] + A[i][j - 1]) / 3 + B[i][j];
}

KERNEL(shortest_paths) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel on each side of a pivot
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) A[i][j] = (A[i][j] + A[i][k] + A[k][j]) / 4 + 1;
}

// Two rows are read by all.
KERNEL(two_pivots) {
  // NONE-NOT: :[[@LINE+1]]:{{.*}} run in parallel
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) A[i][j] = (A[k + 1][j] + A[i][k] + A[k][n - j]) / 4 + 1;
}
#endif
