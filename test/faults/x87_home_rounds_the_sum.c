// REQUIRES: x86_64
// RUN: %clang %s -m32 -march=i686 -o %t && %t | grep -x ok
// RUN: %verdict --verdict=f:UnsupportedCode %s -m32 -march=i686
// On x87 a scalar keeps excess precision, and a home in memory rounds it.
#include <stdio.h>
float in[3 * 600], out[600];
__attribute__((noinline)) void f(int rows, int cols, float *restrict a, float *restrict o) {
  for (int j = 0; j < cols; j++) {
    float sum = 0;
    for (int i = 0; i < rows; i++) sum += a[i * cols + j];
    o[j] = sum;
  }
}
int main(void) {
  volatile int rows = 3, cols = 600;
  in[0] = 1e8f, in[600] = 1, in[1200] = -1e8f;
  f(rows, cols, in, out);
  if (out[0] == 1) puts("ok"); else printf("DIFFERENT: %g, not 1\n", out[0]);
}
