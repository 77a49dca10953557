// Where the tiles of an unrolled time loop do not run, the function starts anew as it was
// written. It must not if it has had an effect by then.
// RUN: %same %s -mllvm -polly-forward-break-even=true | FileCheck %s
// RUN: %clang %s -S -emit-llvm -o - -fno-vectorize -mllvm -unroll-runtime=false -mllvm -polly-forward-break-even=true > %t.ll
// RUN: llvm-extract %t.ll -func=from_the_start.original -S | grep -c 'store double' | grep -x 1
// RUN: llvm-extract %t.ll -func=after_a_store.polly -S | grep -c 'store double' | grep -x 3
// RUN: not grep 'before_a_barrier.original' %t.ll
#include <stdio.h>

#define STEPS                                                                  \
  for (int t = 0; t < steps; t++) {                                            \
    for (int i = 1; i < n - 1; i++)                                            \
      for (int j = 1; j < n - 1; j++)                                          \
        v[i][j] = (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4; \
    double(*spare)[n] = u;                                                     \
    u = v, v = spare;                                                          \
  }

// CHECK-COUNT-2: optimised: {{.*}}tiled in time
__attribute__((noinline)) void *from_the_start(int steps, int n, double (*u)[n], double (*v)[n]) {
  STEPS
  return u;
}

static int calls;
__attribute__((noinline)) void *after_a_store(int steps, int n, double (*u)[n], double (*v)[n]) {
  calls++;
  STEPS
  return u;
}

__attribute__((noduplicate, weak)) void barrier(void) {}
void before_a_barrier(int steps, int n, double (*u)[n], double (*v)[n]) {
  STEPS
  barrier();
}

__attribute__((optnone)) int main(void) {
  enum { N = 1100 };
  static double a[N * N], b[N * N];
  for (int i = 0; i < N * N; i++) a[i] = i % 17;
  for (int n = 5; n <= N; n += N - 5)
    for (int steps = 0; steps < 4; steps++) {
      double *first = from_the_start(steps, n, (void *)a, (void *)b);
      double *second = after_a_store(steps, n, (void *)a, (void *)b);
      printf("%d %a %a\n", calls, first[2 * n + 2], second[3 * n + 1]);
    }
}
