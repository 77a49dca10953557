// RUN: %same %s -mllvm -polly-position=early -mllvm -polly-parallel -mllvm -polly-forward-order=false -lgomp | grep 'nest optimised'
// RUN: %same %s %force -mllvm -polly-parallel-force -lgomp | grep ":11:.* loop nest"
// The only use of a hoisted load is to start a PHI inside a parallel loop. The
// worker must still receive it.
#define T unsigned long
#include "check.h"

struct Arrays { T *a, *b; };

__attribute__((noinline)) void doubling(int n, int m, struct Arrays *v) {
  for (int i = 1; i < n; i++)
    for (int j = 2; j < m; j++) {
      T carried = v->b[0];
      for (int k = 0; k < 19; k++) v->b[k + 1] = carried = carried + carried;
    }
}

KERNEL(hoisted) { doubling(n, m, &(struct Arrays){A[0], B[0]}); }
