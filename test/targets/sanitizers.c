// A sanitizer finds nothing in the new code of a sound program, and still finds a fault in another.
// RUN: %same %s -fsanitize=address | FileCheck %s
// RUN: %same %s -fsanitize=memory | FileCheck %s
// RUN: %same %s -fsanitize=thread | FileCheck %s
// RUN: %same %s -fsanitize=undefined -fno-sanitize-recover=all | grep -c 'loop nest' | grep -vx 0
// RUN: %verdict --verdict=overrun:Optimised %s -fsanitize=address -DOVERRUN
// RUN: not %t 2>&1 | grep 'AddressSanitizer: heap-buffer-overflow'
// CHECK: loop nest optimised
#include "kernels.h"

#ifdef OVERRUN
#include <stdlib.h>

__attribute__((noinline)) void overrun(int n, T (*restrict a)[200], T *restrict sums) {
  for (int j = 0; j < 200; j++)
    for (int i = 0; i <= n; i++) sums[j] += a[i][j];
}

KERNEL(one_row_too_many) {
  static T sums[200];
  volatile int rows = 100;
  overrun(rows, calloc(rows, sizeof(T[200])), sums);
}
#endif
