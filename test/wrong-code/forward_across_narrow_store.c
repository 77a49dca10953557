// RUN: %prints-ok %s -mllvm -opt-disable=loop-load-elim
// A word is stored, then one of its bytes is overwritten before the word is read back.
// Right behaviour: the byte store kills the known content of the word, nothing is
// forwarded past it, and the program prints "ok".
// LLVM's own loop-load-elim gets this wrong without Polly: pass -mllvm -opt-disable=loop-load-elim.
#include <stdio.h>
#define N 64
unsigned word[N + 2], seen[N];
#define ARGS unsigned *restrict w, unsigned *restrict o, long n
#define BODY                                                                   \
  for (long i = 0; i < n; i++) {                                               \
    w[i + 1] = 0x01010101u * (unsigned)i;                                      \
    ((unsigned char *)&w[i])[1] = 0xee;                                        \
    o[i] = w[i];                                                               \
  }
__attribute__((noinline)) void kernel(ARGS) { BODY }
__attribute__((noinline, optnone)) void reference(ARGS) { BODY }
__attribute__((noinline, optnone)) unsigned run(void (*f)(ARGS)) {
  unsigned h = 0;
  for (int i = 0; i < N + 2; i++) word[i] = i;
  f(word, seen, N);
  for (int i = 0; i < N; i++) h = h * 31 + seen[i];
  return h;
}
int main(void) {
  unsigned a = run(kernel), b = run(reference);
  printf("%08x %s\n", a, a == b ? "ok" : "WRONG");
  return a != b;
}
