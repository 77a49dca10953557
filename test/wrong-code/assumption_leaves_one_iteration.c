// Freed memory is overwritten, so that reading it shows.
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   %same %force -mllvm -polly-forward-sizes=false %s | grep 'nest optimised'
// An assumption on m leaves a strided loop a single iteration.
#define T float
#include "check.h"

static T G[80][80], y[6400];

__attribute__((noinline)) void strided(int m) {
  for (int i = 0; i < m; i += 3) {
    T t = G[i + 1][i] + (T)i;
    G[i][i] = t;
    G[i + 1][i] = t + y[i + 1];
    for (int j = 0; j < m; j += 2) G[j][i] += t;
  }
}

KERNEL(one_iteration) {
  memcpy(G, A, sizeof(T[R][R]));
  memcpy(y, x, sizeof(T[R]));
  strided(m);
  memcpy(A, G, sizeof(T[R][R]));
}
