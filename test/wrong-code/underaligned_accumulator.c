// RUN: %prints-ok %s
// A vector accumulator is written to an array that is only byte-aligned.
// Right behaviour: every load or store that is added or redirected keeps alignment 1,
// so no aligned move faults and the program prints "ok".
#include <stdio.h>
#include <string.h>
typedef unsigned vec __attribute__((vector_size(16)));
typedef vec loose __attribute__((aligned(1)));
#define N 32
vec in[N][N];
_Alignas(16) unsigned char raw[N * 16 + 16];
#define ARGS loose *restrict sum, long n
#define BODY                                                                   \
  for (long i = 0; i < n; i++) {                                               \
    vec s = {1, 2, 3, 4};                                                      \
    for (long j = 0; j < n; j++) s += in[j][i];                                \
    sum[i] = s;                                                                \
  }
__attribute__((noinline)) void kernel(ARGS) { BODY }
__attribute__((noinline, optnone)) void reference(ARGS) { BODY }
__attribute__((noinline, optnone)) unsigned run(void (*f)(ARGS)) {
  unsigned h = 0;
  for (unsigned i = 0; i < N * N; i++) in[i / N][i % N] = (vec){i, 2 * i, 3 * i, 7};
  memset(raw, 0, sizeof raw);
  f((loose *)(raw + 1), N);
  for (unsigned i = 0; i < sizeof raw; i++) h = h * 31 + raw[i];
  return h;
}
int main(void) {
  unsigned a = run(kernel), b = run(reference);
  printf("%08x %s\n", a, a == b ? "ok" : "WRONG");
  return a != b;
}
