// A window that borders cut off keeps its own counters, so the loop over pixels stays long.
// RUN: %same %force %s 2>&1 | FileCheck %s
// RUN: %clang %force -c %s -o %t.o -mllvm -polly-print-ast 2>&1 | FileCheck %s --check-prefix=LOOPS
#include "Inputs/arena.h"

KERNEL void brightest(int h, int w, int r, T *out, const T *in) {
  // CHECK: :[[@LINE+2]]:{{.*}} optimised
  // LOOPS: Stmt{{[0-9]+}}(c0, c{{.}}, c{{.}}, c{{.}});
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      T most = 0;
      for (int dy = -r; dy <= r; dy++)
        for (int dx = -r; dx <= r; dx++)
          if (y + dy >= 0 && y + dy < h && x + dx >= 0 && x + dx < w) {
            T value = in[(y + dy) * w + x + dx];
            most = value > most ? value : most;
          }
      out[y * w + x] = most;
    }
}

DRIVER int main(void) {
  for (int i = 0; i < 48; i++) CASE(brightest(1 + i % 4 * 3, 1 + i / 4 % 4 * 7, i / 16, X, Y));
}
