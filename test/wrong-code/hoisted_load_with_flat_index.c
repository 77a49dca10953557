// RUN: %same -O1 %force %s | FileCheck %s
// RUN: %same %force %s | grep 'nest optimised'
// A load with a flat index is hoisted out of the nest, and used in another
// statement. That statement must get the hoisted value.
#define T unsigned
#include "check.h"

struct Arrays { T *a, *b, *c; };

// CHECK: loop nest optimised
__attribute__((noinline)) void diagonals(int n, unsigned s, struct Arrays *v) {
  for (long i = 0; i < n; i++) {
    T sum = v->a[i * s + i + 2];
    for (long j = 2; j < i; j++) sum += v->a[(j + 2) * s + j] * v->b[i * s + i + 1];
    v->c[i * s + i] = sum;
    v->c[i * s + i + 1] += v->c[i * s + i % 3] + v->a[i * s + i];
    for (long j = 0; j < n; j++) v->b[i * s + j + 1] = 0;
  }
}

KERNEL(hoisted) { diagonals(n, R, &(struct Arrays){A[0], B[0], C[0]}); }
