// After costly models that led to nothing, a function gets cheap ones only.
// RUN: %same %s -mllvm -polly-forward-max-effort=50 | FileCheck %s
// RUN: %same %s -mllvm -polly-forward-max-effort=1000 | not grep 'costly to model'
#include "check.h"

int top, bottom, left, right, shift, planes;
T cells[3][R][R], others[3][R][R];
static volatile int between;

#define SCALE                                                                  \
  for (int k = 1; k < planes; k++)                                             \
    for (int i = top; i < bottom; i++)                                         \
      for (int j = left; j < right; j++)                                       \
        cells[k][i][j] = others[k][i + shift][j] / 2 + 1;                     \
  between++;

__attribute__((optnone)) static void choose(int n, int m) { top = left = shift = 1, bottom = n, right = m, planes = 2; }

KERNEL(several) {
  choose(n, m);
  // CHECK: left as it is: no other form is estimated to be faster
  SCALE
  SCALE
  // CHECK: :[[@LINE+1]]:{{.*}} it is costly to model, and earlier nests gained nothing
  SCALE
  // CHECK: :[[@LINE+1]]:{{.*}} optimised
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) B[i][j] += B[i - 1][j] + cells[1][i][j];
}

// A loop that draws random numbers is not even modelled.
KERNEL(draws) {
  static unsigned seed = 1;
  unsigned state = seed;
  // CHECK: :[[@LINE+1]]:{{.*}} left as it is
  for (int at = 0; at < n * m; at++) A[at % m][at / m] = (state = state * 69069 + 1) >> 20;
  seed = state;
}
