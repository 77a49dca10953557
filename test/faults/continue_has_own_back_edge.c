// LLVM sees that a skipped iteration is not the last, and gives the `continue` a back edge of its
// own. Polly's model of such a loop also runs the skipped iteration.
// RUN: %same %s -O1 %force | FileCheck %s
// RUN: %same %s -O2 %force -fno-unroll-loops
// RUN: %same %s -O1 %force -mllvm -polly-forward-recover=false -mllvm -polly-invariant-load-hoisting \
// RUN:   | FileCheck %s --check-prefix=APART
#include <stdio.h>

struct Work {
  short *spare;
  signed char *marks;
};

__attribute__((noinline)) void second(int n, int step, struct Work *w) {
  // CHECK: :[[@LINE+2]]:3: remark: loop nest optimised
  // APART: :[[@LINE+1]]:3: remark: {{.*}}a second back edge skips part of a loop's body
  for (int i = 1; i < 19; i++) {
    if (i + 1 == 2) continue;
    w->marks[n * step + i + 1] = 0;
  }
}

__attribute__((noinline)) void inner(int n, struct Work *w) {
  // CHECK: :[[@LINE+1]]:3: remark: loop nest optimised
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 24; j++) {
      if (j == 7) continue;
      w->marks[i * 24 + j] += 3;
    }
}

__attribute__((noinline)) void after_a_loop(int n, signed char *marks) {
  // CHECK: :[[@LINE+1]]:3: remark: loop nest optimised
  for (int i = 0; i < 20; i++) {
    for (int j = 0; j < n; j++) marks[24 + j] += i;
    if (i < 3) continue;
    marks[i] ^= 5;
  }
}

__attribute__((optnone)) int main(void) {
  signed char marks[96];
  for (int i = 0; i < 96; i++) marks[i] = i + 1;
  second(0, 1, &(struct Work){0, marks});
  inner(4, &(struct Work){0, marks});
  after_a_loop(9, marks);
  for (int i = 0; i < 96; i++) printf("%d\n", marks[i]);
}
