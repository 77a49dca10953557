// RUN: prlimit --cpu=8 %verdict --verdict=kernel:Optimised %s && %t | grep -w ok
// RUN: prlimit --cpu=8 %verdict --verdict=kernel:OverBudget %s -mllvm -polly-forward-max-ops=10
// An accumulator is stored to a hashed slot, so the next overwrite of a slot is hard to compute.
// The default budget of isl operations suffices for each query, and a small one ends the analysis.
// The limit on processor time is forty times what an unoptimised plugin needs.
#include <stdio.h>
unsigned out[4096], in[64][64];
#define BODY                                                                   \
  for (long i = 0; i < n; i++)                                             \
    for (long j = 0; j < m; j++) {                                         \
      unsigned s = i;                                                          \
      for (long k = 0; k < p; k++)                                         \
        s = s * 3 + in[j][k];                                                  \
      out[(37 * i + 101 * j) % 1021] = s;                                      \
    }
__attribute__((noinline)) void kernel(long n, long m, long p) { BODY }
__attribute__((noinline, optnone)) void reference(long n, long m, long p) { BODY }
__attribute__((noinline, optnone)) unsigned run(void (*f)(long, long, long)) {
  unsigned h = 0;
  for (int i = 0; i < 4096; i++) out[i] = 0, in[i / 64][i % 64] = i * 13;
  f(40, 50, 9);
  for (int i = 0; i < 4096; i++) h = h * 31 + out[i];
  return h;
}
int main(void) {
  unsigned a = run(kernel), b = run(reference);
  printf("%08x %s\n", a, a == b ? "ok" : "WRONG");
  return a != b;
}
