// RUN: %same %force %s | FileCheck %s
// The first and the last store of the unrolled body feed PHIs. Polly puts them
// in one statement, ahead of the stores between them.
// CHECK: loop nest optimised
#define T unsigned
#include "check.h"

KERNEL(unrolled) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < 19; j += 3) x[j] += x[i + 3] + x[j + 2];
    x[i] = i / 2 + 1 > 1 ? B[i + 1][i % 3] : B[i + 1][32 - i];
    x[2] = (1 + x[i]) * 2;
  }
}
