// RUN: %prints-ok %s
// An aligned vector is saved to a byte-aligned array, its source is changed, and it is used later.
// Right behaviour: a load redirected to the saved copy takes that copy's alignment (1),
// so no aligned move faults and the program prints "ok".
#include <stdio.h>
typedef unsigned vec __attribute__((vector_size(16)));
typedef vec loose __attribute__((aligned(1)));
#define N 32
vec pending[N], grid[N][N];
_Alignas(16) unsigned char raw[N * 16 + 16];
#define ARGS loose *restrict saved, long n
#define BODY                                                                   \
  for (long i = 0; i < n; i++) {                                               \
    vec v = pending[i];                                                        \
    saved[i] = v;                                                              \
    pending[i] = v >> 1;                                                       \
    for (long j = 0; j < n; j++) grid[j][i] += v;                              \
  }
__attribute__((noinline)) void kernel(ARGS) { BODY }
__attribute__((noinline, optnone)) void reference(ARGS) { BODY }
__attribute__((noinline, optnone)) unsigned run(void (*f)(ARGS)) {
  unsigned h = 0;
  for (unsigned i = 0; i < N * N; i++) grid[i / N][i % N] = pending[i % N] = (vec){i, 2 * i, 3 * i, 7};
  f((loose *)(raw + 1), N);
  for (unsigned i = 0; i < N * N; i++) h = h * 31 + grid[i / N][i % N][i % 4] + raw[i % sizeof raw];
  return h;
}
int main(void) {
  unsigned a = run(kernel), b = run(reference);
  printf("%08x %s\n", a, a == b ? "ok" : "WRONG");
  return a != b;
}
