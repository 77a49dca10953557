// RUN: %same %force %s -O2 -mllvm -polly-position=early | grep 'nest optimised'
// RUN: %same %force %s | grep 'nest optimised'
// Each load of v->d starts an array of its own. Polly hoists d[0] and d[1] from
// one that nothing writes, and only then finds that all are the same.
#include "check.h"

struct Arrays { T *a, *d; };

__attribute__((noinline)) void sweep(int n, int m, struct Arrays *v) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++) v->d[j] += v->d[i] + v->a[i];
    T older = v->d[0], old = v->d[1];
    for (int j = 2; j < n; j += 2) {
      T next = older + old * v->d[i + 4];
      v->d[j + 2] = next;
      older = old, old = next;
    }
  }
}

KERNEL(members) { sweep(n, m, &(struct Arrays){A[0], x}); }
