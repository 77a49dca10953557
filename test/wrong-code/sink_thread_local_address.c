// RUN: %prints-ok --verdict=main:OpaqueCall %s
// The two branches do the same update on two different thread-local counters.
// Right behaviour: an operand that must stay a constant or global is never replaced by a
// PHI; the IR verifies and the program prints "ok".
#include <stdio.h>
_Thread_local unsigned evens, odds;
__attribute__((noinline)) void kernel(unsigned v) {
  if (v & 1) odds = odds * 3 + v;
  else evens = evens * 3 + v;
}
int main(void) {
  for (unsigned i = 0; i < 6; i++) kernel(i);
  unsigned h = evens * 100 + odds;
  printf("%u %s\n", h, h == 1023 ? "ok" : "WRONG");
  return h != 1023;
}
