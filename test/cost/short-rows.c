// Jammed lanes over a row of a few vectors have no branches on data, which nothing would predict.
// REQUIRES: x86_64
// RUN: %same %s -march=native | grep -c 'nest optimised.*interchanged to be the innermost.*jammed' | grep -x 2
// RUN: %clang %s -march=znver4 -S -emit-llvm -o %t.ll
// RUN: llvm-extract %t.ll -func=few -S | FileCheck %s --check-prefix=FEW \
// RUN:   --implicit-check-not='select i1 {{.*}} x double>' --implicit-check-not='fmul double'
// RUN: llvm-extract %t.ll -func=many -S | FileCheck %s --check-prefix=MANY
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { N = 32, P = 256 };
#define LEAST(m)                                                               \
  for (int i = 0; i < N; i++)                                                  \
    for (int j = 0; j < m; j++) {                                              \
      double s = 0;                                                            \
      for (int k = 0; k < P; k++)                                              \
        if (a[i * P + k] != 0) {                                               \
          double v = a[i * P + k] * b[k * m + j];                              \
          s = v < s ? v : s;                                                   \
        }                                                                      \
      c[i * m + j] = s;                                                        \
    }

// FEW: select <8 x i1> {{.*}} <8 x double>
// FEW: masked.store.v8f64
__attribute__((noinline)) void few(const double *restrict a, const double *restrict b, double *restrict c) { LEAST(31) }

// A long row repays a branch.
// MANY: select i1 {{.*}} <8 x double>
__attribute__((noinline)) void many(const double *restrict a, const double *restrict b, double *restrict c) { LEAST(95) }

// The last rows of b are for zeros only, and lie in a page that cannot be read.
__attribute__((optnone)) int main(void) {
  enum { Read = P - 3, Bytes = 1 << 20 };
  static double a[N * P], c[N * 95];
  char *pages = mmap(0, 2 * Bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + Bytes, Bytes, PROT_NONE)) abort();
  for (int i = 0; i < N * P; i++) a[i] = i % P < Read ? i * 37 % 101 % 3 * (i % 11 - 4) : 0;
  for (int m = 31; m <= 95; m += 64) {
    double *b = (double *)(pages + Bytes) - Read * m;
    for (int i = 0; i < Read * m; i++) b[i] = i * 29 % 997 - 300;
    (m == 31 ? few : many)(a, b, c);
    for (int i = 0; i < N * m; i++) printf("%a\n", c[i]);
  }
}
