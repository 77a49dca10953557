// Tests on data that an interchange leaves in the innermost loop.
// REQUIRES: x86_64
// RUN: %same %s -march=native | grep -c 'nest optimised.*interchanged to be the innermost' | grep -x 4
// RUN: %clang %s -march=znver4 -S -emit-llvm -o %t.ll
// RUN: llvm-extract %t.ll -func=skips_zeros -S | FileCheck %s --check-prefix=FIXED --implicit-check-not=masked
// RUN: llvm-extract %t.ll -func=changes_its_test -S | not grep 'x double>'
// RUN: llvm-extract %t.ll -func=weighs_if_set -S | FileCheck %s --check-prefix=ONE --implicit-check-not=gather
// RUN: llvm-extract %t.ll -func=short_rows -S | FileCheck %s --check-prefix=SHORT
#include <stdio.h>

// The test leaves the loop, which then needs no masks.
// FIXED: fmul <8 x double>
__attribute__((noinline)) void skips_zeros(int n, const double *restrict a, const double *restrict b,
                                           double *restrict c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        if (a[i * n + k] != 0) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

__attribute__((noinline)) void changes_its_test(int n, const double *restrict b, double *restrict c) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (c[i * n] != 0) c[i * n + j] = c[i * n + j] * b[i * n + j] - c[i * n + (j > 0 ? j - 1 : 0)];
}

// A weight is read only if a lane needs it: here there are none for the rows of zeros.
// ONE: select i1 {{.*}}, ptr {{.*}}, ptr
// ONE: fmul <8 x double>
__attribute__((noinline)) void weighs_if_set(int n, const double *restrict a, const double *restrict weight,
                                             double *restrict c) {
  for (int j = 0; j < n; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      if (a[i * n + j] != 0) sum += a[i * n + j] * weight[i];
    c[j] = sum;
  }
}

// The mask of a short row is chosen whole. No row of b is read for a zero.
// SHORT: [[MASK:%.*]] = select i1 {{.*}}, <16 x i1> <i1 true, {{.*}} i1 false>, <16 x i1> zeroinitializer
// SHORT: masked.load{{.*}} [[MASK]],
__attribute__((noinline)) void short_rows(const float *restrict a, const float *restrict b, float *restrict c) {
  for (int i = 0; i < 40; i++)
    for (int j = 0; j < 15; j++) {
      float sum = 0;
      for (int k = 0; k < 36; k++)
        if (a[k * 40 + i] != 0) sum += a[k * 40 + i] / (b[k * 15 + j] + 2);
      c[i * 15 + j] = sum > 1 ? sum : 1;
    }
}

__attribute__((optnone)) int main(void) {
  enum { N = 37 };
  static double a[N * N], b[N * N], c[N * N], zeros[N * N];
  for (int i = 0; i < N * N; i++) a[i] = i * i % 5 / 7.0, b[i] = i % 11 / 9.0;
  for (int n = 0; n <= N; n++) {
    skips_zeros(n, a, b, c);
    skips_zeros(n, zeros, NULL, c);
    changes_its_test(n, b, c);
    double sum = 0;
    for (int i = 0; i < n * n; i++) sum = sum / 2 + c[i];
    weighs_if_set(n, zeros, NULL, c);
    weighs_if_set(n, a, b, c);
    for (int i = 0; i < n; i++) sum = sum / 2 + c[i];
    printf("%a\n", sum);
  }
  static float sparse[36 * 40], rows[36 * 15], out[40 * 15];
  short_rows(sparse, NULL, out);
  for (int i = 0; i < 36 * 40; i++) sparse[i] = i * i % 7 / 3.0f, rows[i % (36 * 15)] = i % 5;
  short_rows(sparse, rows, out);
  for (int i = 0; i < 40 * 15; i++) printf("%a\n", out[i]);
}
