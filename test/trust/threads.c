// RUN: bash %S/twin.sh %t %clang -mllvm -polly-parallel -lgomp %s
// RUN: llvm-nm %t | FileCheck %s --implicit-check-not=own_thread_polly
// A worker sees the values and the thread-local objects of the caller.
// CHECK-DAG: local_array_polly_subfn
// CHECK-DAG: outer_values_polly_subfn
#include "twin.h"
#include <pthread.h>

static _Thread_local int own[R][R], bias;

KERNEL(local_array, Optimised, CASES({60, 0, 0}, {1, 0, 0}),
  bias = 5, hide(&bias);
  COLUMNS ROWS own[i][j] = A[i][j] + bias;
  memcpy(B, hide(own), sizeof own), memset(own, 0, sizeof own);)
KERNEL(outer_values, Optimised, CASES({50, 7, 2}, {50, -9, -4}, {0, 1, 1}),
  long quotient = a / b, rest = a % b;
  hide(0);
  COLUMNS ROWS A[i + quotient][j] += B[i][j] * rest + quotient;)
// A const function may still tell threads apart.
__attribute__((const, noinline)) static int thread_of(int salt) { return (pthread_self() >> 12) % 1009 + salt; }
KERNEL(own_thread, Optimised, CASES({60, 0, 0}),
  COLUMNS ROWS A[i][j] = thread_of(B[i][j]);)
