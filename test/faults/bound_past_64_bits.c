// Constants near 2^63 in bounds and branches: each nest is refused, or runs as the source does.
// RUN: %same %s -O1 %force | grep 'nest optimised'
// RUN: %same %s -O2 -fwrapv %force
#include <limits.h>
#include <stdio.h>

__attribute__((noinline)) void branch(long n, long from, int *a) {
  for (long i = 0; i < n; i++) a[i] += from + i > LONG_MIN + 3 ? 1 : a[i + 1];
}

__attribute__((noinline)) void bound(long n, long m, int *a) {
  for (long i = LONG_MAX - 8; i < LONG_MAX - n; i++)
    for (long j = 0; j < m; j++) a[i - (LONG_MAX - 8) + j] += 2;
}

__attribute__((noinline)) void scaled(long n, int k, int *a) {
  for (long i = 0; i < n; i++)
    if (k * (1L << 60) - LONG_MAX / 2 < i) a[i] ^= 7;
}

__attribute__((optnone)) int main(void) {
  int a[32] = {1, 2, 3, 4, 5};
  for (int k = -2; k < 6; k++) {
    branch(8, k, a), branch(8, LONG_MIN + 2 + k, a);
    bound(k + 2, 3, a);
    scaled(9, k, a);
    for (int i = 0; i < 32; i++) printf("%d\n", a[i]);
  }
}
