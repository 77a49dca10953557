// Constants near 2^63 in bounds and branches: each nest is refused, or runs as the source does.
// RUN: %same %s -O1 %force | grep 'nest optimised'
// RUN: %same %s -O2 %force -mllvm -polly-forward-lift=false | FileCheck %s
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

// After interchange, the bound of i is 2^60 times j.
unsigned grid[40][40];
__attribute__((noinline)) void shifted(unsigned long from, const int *by) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}too large for 64 bits
  for (long i = 0; i < 40; i++)
    for (long j = 0; j < 40; j++)
      if ((i + from) >> 60 != j) grid[j][i] += i + *by;
}

__attribute__((noinline)) void shifted_less(unsigned long from, const int *by) {
  // CHECK: :[[@LINE+1]]:3: remark: loop nest optimised
  for (long i = 0; i < 40; i++)
    for (long j = 0; j < 40; j++)
      if ((i + from) >> 4 != j) grid[j][i] += i + *by;
}

// A stride too large to be a factor is not guessed to be 1.
void huge_stride(long n, char *a, int *by) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) a[j * 0x3000000000000001L + i] += *by;
}

// Polly would take minutes to find where this test wraps around.
void two_divisions(long n, unsigned long p, const int *by) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}exceeds -polly-forward-max-divisions
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      if ((long)(i + p) / -8 != (long)((j + p) % 1000)) grid[j][i] += i + *by;
}

__attribute__((optnone)) int main(void) {
  int a[32] = {1, 2, 3, 4, 5};
  for (int k = -2; k < 6; k++) {
    branch(8, k, a), branch(8, LONG_MIN + 2 + k, a);
    bound(k + 2, 3, a);
    scaled(9, k, a);
    for (int i = 0; i < 32; i++) printf("%d\n", a[i]);
  }
  shifted(1, a), shifted_less(1, a);
  for (int i = 0; i < 1600; i++) printf("%u\n", grid[i / 40][i % 40]);
}
