// Threads share the plan for one thread. The result is the same for any number of them, and
// whichever library answers omp_get_thread_num.
// DEFINE: %{threads} = %s %S/Inputs/one_thread.c -DLARGE -march=native -mllvm -polly-parallel
// RUN: %same %{threads} -lgomp | FileCheck %s
// RUN: for count in 1 2 7; do env OMP_NUM_THREADS=$count %t | diff - %t.expected || exit; done
// RUN: %same %{threads} -mllvm -polly-omp-backend=LLVM -fopenmp=libomp | FileCheck %s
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
