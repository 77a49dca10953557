// Polly simplifies the subscript of the hoisted load of `c` into cases that overlap, and isl aborts.
// RUN: %same %s %force -mllvm -polly-invariant-load-hoisting -mllvm -polly-forward-sizes=false \
// RUN:   | grep 'a hoisted load has no single address'
// RUN: %same %s %force -mllvm -polly-invariant-load-hoisting
#include <stdio.h>

__attribute__((noinline)) void add(int m, int p, int r, float *a, float *b, float *c) {
  for (int at = 0; at < p * 4; at++) {
    int row = at / 4, field = at % 4;
    for (int i = 0; i < m; i++) a[field * m + i] += b[i * 4 + field] + c[(unsigned long)(row * r + field)];
  }
}

__attribute__((optnone)) int main(void) {
  float a[64] = {0}, b[64], c[64];
  for (int i = 0; i < 64; i++) b[i] = i, c[i] = 1.0f / (1 + i);
  add(9, 5, 7, a, b, c);
  for (int i = 0; i < 64; i++) printf("%a\n", a[i]);
}
