// RUN: %same %force %s | grep 'computed without its branch'
// RUN: %clang %force %s -S -emit-llvm -o %t.ll
// RUN: python3 %S/Inputs/loops.py three_arms < %t.ll | grep 'generated loop'
// RUN: python3 %S/Inputs/loops.py arm_may_trap < %t.ll | not grep 'generated loop'
// Only a loop without branches is listed.
#define T int
#include "check.h"

KERNEL(three_arms) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      T gap = A[i - 1][j] < A[i][j - 1] ? A[i - 1][j] : A[i][j - 1];
      if (x[i] == x[j]) A[i][j] = A[i - 1][j - 1];
      else if (gap < A[i - 1][j - 1]) A[i][j] = gap * 3 % 32 + 1;
      else A[i][j] = A[i - 1][j - 1] + 2;
    }
}

KERNEL(arm_may_trap) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      T gap = A[i - 1][j] - A[i][j - 1];
      if (x[i] == x[j]) A[i][j] = A[i - 1][j - 1];
      else if (gap) A[i][j] = 100 / gap;
      else A[i][j] = A[i - 1][j - 1] + 2;
    }
}
