// RUN: %clang %force %s -o %t -mllvm -polly-invariant-load-hoisting -Rpass=polly-forward 2>&1 | FileCheck %s
// RUN: %t
// The check requires m == 3 here, and c[31 - m] is hoisted in front of it. For
// another m it must not become c[28], which lies in a page that cannot be read.
// CHECK: loop nest optimised
#include <sys/mman.h>

__attribute__((noinline)) void diagonal(int m, float (*restrict a)[80], float *restrict c, float *restrict d) {
  for (int i = 0; i < m; i++)
    for (int j = 2; j < m; j += 3) d[j] += d[i] + a[j][j];
  for (int i = m - 1; i >= 1; i--)
    for (int j = 0; j < m; j++) d[i + 1] = c[30 - j] - a[j][i + 2];
}

float a[80][80], d[80];

int main(void) {
  float *pages = mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages, 4096, PROT_NONE);
  pages[1024] = 5;
  volatile int m = 2;
  diagonal(m, a, pages + 1024 - 29, d);
  return d[2] != 5;
}
