// Threads share the plan for one thread. The result is the same for any number of them, and
// whichever library answers omp_get_thread_num.
// DEFINE: %{threads} = %s %S/Inputs/one_thread.c -DLARGE -march=native -mllvm -polly-parallel
// RUN: %same %{threads} -lgomp | FileCheck %s
// RUN: for count in 1 2 7; do env OMP_NUM_THREADS=$count %t | diff - %t.expected || exit; done
// libgomp is told to give each thread the same share every time. LLVM's runtime answers that call too.
// RUN: llvm-nm %t | grep GOMP_parallel_loop_static_start
// RUN: %same %{threads} -fopenmp=libomp | FileCheck %s
// RUN: env OMP_NUM_THREADS=5 OMP_THREAD_LIMIT=3 %t | diff - %t.expected
// RUN: %same %{threads} -mllvm -polly-omp-backend=LLVM -fopenmp=libomp | FileCheck %s
// Beside each tile of steps, the column, the row and the rest each have a team.
// RUN: rm -rf %t.plans && mkdir %t.plans
// RUN: %clang %s -DLARGE -mllvm -polly-parallel -c -o %t.o -mllvm -polly-forward-export-plan=%t.plans
// RUN: cat %t.plans/*.eliminate.* | grep -c 'divide:' | grep -x 3
#include "check.h"

KERNEL(panels) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel{{.*}} packed panel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];
}

KERNEL(triangle) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel{{.*}} packed panel
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < m; k++) C[i][j] += A[i][k] * A[j][k];
}

KERNEL(columns) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} interchanged{{.*}} run in parallel
  for (int j = 0; j < m; j++) {
    T state = x[j];
    for (int i = 0; i < n; i++) B[i][j] = state = state / 2 + A[i][j] / (1 + C[i][j]);
  }
}

// The rows keep their threads while the range shrinks.
KERNEL(eliminate) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel{{.*}} packed panel
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      A[i][k] /= 3 + A[k][k] * A[k][k];
      for (int j = k + 1; j < n; j++) A[i][j] -= A[i][k] * A[k][j] / 64;
    }
}

// Statements whose ranges begin before, and end after, that of the busiest.
KERNEL(ragged) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} run in parallel
  for (int i = 0; i < n; i++) {
    x[i] = x[i] / 3 + 1;
    if (i >= 9 && i < n - 9)
      for (int j = 0; j <= i; j++) C[i][j] = x[i] / A[i][j] / B[i][j] / (1 + C[i][j]);
  }
}
