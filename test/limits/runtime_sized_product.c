// RUN: %clang %s -o %t && %t | grep ok
// A matrix product of run-time size. Stock Polly spends over ten seconds generating its AST.
// Right behaviour: it compiles in under two seconds, is as fast as stock Polly's code, and prints "ok".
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
