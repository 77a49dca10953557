// RUN: prlimit --cpu=8 %verdict --verdict=kernel:Optimised %s && %t | grep -x ok
// RUN: %verdict --verdict=kernel:Optimised %s -S -emit-llvm && test $(wc -l < %t) -lt 4000
// A matrix product of run-time size. Stock Polly spends about ten seconds generating its AST.
// The limit on processor time is forty times what an unoptimised plugin needs.
#include <stdio.h>
__attribute__((noinline)) void kernel(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double s = 0;
      for (int k = 0; k < n; k++) s += a[i * n + k] * b[k * n + j];
      c[i * n + j] = s;
    }
}
double a[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, b[9] = {9, 8, 7, 6, 5, 4, 3, 2, 1}, c[9];
volatile int size = 3;
int main(void) {
  kernel(size, a, b, c);
  int right = c[0] == 30 && c[5] == 54 && c[7] == 114;
  puts(right ? "ok" : "WRONG");
  return !right;
}
