// The check for overlaps names row p / 6 of b, also where 6 does not divide p. An exact division would be poison there.
// RUN: %same %s -O3 %force | FileCheck %s
// RUN: %clang %force -fno-discard-value-names -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR --implicit-check-not="div exact"
#include <stdio.h>

// IR-LABEL: define {{.*}} @one_row(
// IR: polly.
__attribute__((noinline)) void one_row(long n, long p, double (*a)[40], double (*b)[40]) {
  // CHECK: :[[@LINE+1]]:3: remark: loop nest optimised
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) {
      a[i][j] += a[j][i];
      if (6 * i == p) b[i][j] += 1;
    }
}

__attribute__((optnone)) int main(void) {
  static double a[80][40];
  for (int p = -7; p < 40; p++)
    for (int apart = 0; apart <= 40; apart += 20) {
      for (int i = 0; i < 3200; i++) a[i / 40][i % 40] = i % 13 / 16.0;
      one_row(30, p, a, a + apart);
      double sum = 0;
      for (int i = 0; i < 3200; i++) sum += a[i / 40][i % 40] * (i % 7 + 1);
      printf("%a\n", sum);
    }
}
