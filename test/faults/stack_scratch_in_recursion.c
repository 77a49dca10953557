// RUN: ulimit -s 8192
// RUN: %prints-ok --verdict=walk:Optimised %s
// Scratch memory must leave the stack before a recursive call, or 3,000 of those overflow it.
#include <stdio.h>
enum { W = 512 };
double A[16][W], out[W];
__attribute__((noinline)) int walk(int depth, int rows) {
  if (!depth) return 0;
  for (int j = 0; j < W; j++) {
    double sum = 0;
    for (int i = 0; i < rows; i++) sum += A[i][j];
    out[j] += 2 * sum;
  }
  return walk(depth - 1, rows) * 3 ^ depth;
}
int main(void) {
  volatile int depth = 3000, rows = 16, result = walk(depth, rows);
  puts("ok");
}
