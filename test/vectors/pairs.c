// Two steps at a time, where both factors of a 32-bit sum fit 16 signed bits.
// REQUIRES: x86_64
// RUN: %same %s -DNARROW='signed char' -march=native | grep 'vector lanes'
// RUN: %same %s -DNARROW=short | grep 'vector lanes'
// RUN: %same %s -DNARROW='unsigned short' | grep 'vector lanes'
// RUN: %clang %s -DNARROW=short -S -o - | grep pmaddwd
// RUN: rm -rf %t.plans
// RUN: %clang %s -DNARROW=short -c -o %t.o -mllvm -polly-forward-export-plan=%t.plans
// RUN: grep 'pairs: true' %t.plans/*product*
// RUN: %clang %s -DNARROW='unsigned short' -c -o %t.o -mllvm -polly-forward-export-plan=%t.plans
// RUN: grep 'pairs: false' %t.plans/*product*
#include <stdio.h>

enum { N = 37 };

__attribute__((noinline)) void product(int n, int p, NARROW (*restrict a)[N], NARROW (*restrict b)[N],
                                       unsigned (*restrict c)[N]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < p; k++) c[i][j] += (unsigned)a[i][k] * (unsigned)b[k][j];
}

__attribute__((optnone)) int main(void) {
  static NARROW a[N][N], b[N][N];
  static unsigned c[N][N];
  // Two products of the least short overflow an int.
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) a[i][j] = b[j][i] = j % 5 < 2 ? 0x8000 : i * 7919 + j * 131;
  unsigned hash = 0;
  for (int p = 0; p <= N; p++) {
    product(N - p % 7, p, a, b, c);
    for (int i = 0; i < N * N; i++) hash = hash * 31 + c[i / N][i % N];
  }
  printf("%x\n", hash);
}
