// RUN: %prints-ok %s
// A load is forwarded into the first loop; the second loop updates that element like a reduction.
// Right behaviour: the forwarded load keeps its dependence, the loops keep their order,
// and the program prints "ok".
#include <stdio.h>
unsigned B[16], D[16] = {1, 2, 3, 4};
__attribute__((noinline)) void kernel(int n) {
  unsigned t = D[0];
  for (int i = 0; i < n; i++) B[i] = t;
  for (int i = 0; i < n; i++) D[i] += 100;
}
int main(void) {
  kernel(4);
  printf("%u %s\n", B[1], B[1] == 1 ? "ok" : "WRONG");
  return B[1] != 1;
}
