// RUN: %prints-ok %s
// A counter is updated only on a match; with no match it points into read-only memory.
// Right behaviour: it may live in a register, but is written back only if the loop wrote
// it (an unconditional store faults here and races elsewhere); the program prints "ok".
#include <stdio.h>
static const int frozen = 5;
int live, data[256];
__attribute__((noinline)) void kernel(int *restrict hits, const int *restrict v, int n, int key) {
  for (int i = 0; i < n; i++)
    if (v[i] == key) *hits += i;
}
int *volatile ro = (int *)&frozen;
int main(void) {
  for (int i = 0; i < 256; i++) data[i] = i & 7;
  kernel(ro, data, 256, -1);
  kernel(&live, data, 256, 3);
  int h = live + *ro;
  printf("%d %s\n", h, h == 4069 ? "ok" : "WRONG");
  return h != 4069;
}
