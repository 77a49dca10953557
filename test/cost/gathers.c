// LLVM packs the rows of a block of sums, and would fetch them with a gather.
// REQUIRES: x86_64
// RUN: %same %s -march=native -mllvm -polly-forward-vectors=false | grep 'unrolled and jammed'
// RUN: %clang %s -march=znver4 -mllvm -polly-forward-vectors=false -S -emit-llvm -o - | FileCheck %s
#include <stdio.h>

// CHECK-LABEL: define {{.*}} @distances(
// CHECK-NOT: masked.gather
// CHECK: fadd <{{4|8|16}} x float>
// CHECK-NOT: masked.gather
__attribute__((noinline)) void distances(int n, int d, const float *restrict p, float *restrict out) {
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++) {
      float sum = 0;
      for (int k = 0; k < d; k++) sum += __builtin_fabsf(p[a * d + k] - p[b * d + k]);
      out[a * n + b] = sum;
    }
}

// A gather in the user's own loop stays.
// CHECK-LABEL: define {{.*}} @look_up(
// CHECK: masked.gather
void look_up(int n, const int *restrict at, const float *restrict table, float *restrict out) {
  for (int i = 0; i < n; i++) out[i] = table[at[i]];
}

__attribute__((optnone)) int main(void) {
  static float p[19 * 11], out[19 * 19];
  for (int i = 0; i < 19 * 11; i++) p[i] = i * i % 23 / 7.0f;
  distances(19, 11, p, out);
  for (int i = 0; i < 19 * 19; i++) printf("%a\n", out[i]);
}
