// A call to libm with fixed arguments leaves its loop, and errno ends as it would have.
// RUN: %same %force %s | FileCheck %s
// RUN: %clang %s -S -emit-llvm -o - | python3 %S/Inputs/loops.py normalise | grep 'generated loop: .* vector'
#include <errno.h>
#include <math.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline)) void

KERNEL normalise(int n, int m, float *restrict x, const float *restrict variance) {
  for (int i = 0; i < n; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} hoisted out of the loop
    for (int j = 0; j < m; j++) x[i * m + j] /= sqrt(variance[i]) + 1;
}

// The last call decides between EDOM and ERANGE.
KERNEL two_errors(int n, int m, float *restrict x, const float *restrict variance) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) x[i * m + j] = 1 / exp(x[i * m + j] * 900) + (sqrt(variance[i]) > 1);
}

KERNEL argument_is_written(int n, int m, float *restrict x, const float *restrict variance) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) x[i * m + j] /= sqrt(x[i]) + 1;
}

KERNEL may_not_run(int n, int m, float *restrict x, const float *restrict variance) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (x[i * m + j] > 99) x[i * m + j] /= sqrt(variance[i]);
}

__attribute__((optnone)) int main(void) {
  __typeof__(normalise) *kernels[] = {normalise, two_errors, argument_is_written, may_not_run};
  const float variance[] = {4, 9, 2, -1, 5};
  for (int k = 0; k < 4; k++)
    for (int n = 0; n <= 5; n++)
      for (int m = 0; m < 40; m += 13) {
        float x[200];
        for (int i = 0; i < 200; i++) x[i] = 1 + i % 7;
        errno = 0;
        kernels[k](n, m, x, variance);
        printf("%d", errno);
        for (int i = 0; i < n * m; i++) printf(" %a", x[i] == x[i] ? x[i] : 0);
        puts("");
      }
}
