// RUN: %same %s | FileCheck %s
#define T unsigned
#include "check.h"

#define SPANS for (int span = 1; span < n; span++) for (int i = 0, j = span; j < n; i++, j++)

KERNEL(intervals) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} skewed from diagonals to rows; {{.*}} reversed
  SPANS {
    T best = A[i + 1][j - 1] + x[j];
    for (int k = i; k < j; k++) best = best * 3 + (A[i][k] ^ A[k + 1][j]);
    A[i][j] = best;
  }
}

// Each cell reads old values above it and to its right, new ones below and left.
KERNEL(outside_in) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} skewed from diagonals to rows
  SPANS A[i + 1][j + 1] += A[i][j + 1] * 3 + A[i + 1][j + 2] + A[i + 2][j + 1];
}

// Each cell needs new values from rows and from columns on both sides.
KERNEL(along_the_diagonal) {
  // CHECK: :[[@LINE+1]]:{{.*}} is not skewed: a dependence forbids it
  SPANS A[i + 1][j + 1] += A[i][j] * 3 + A[i + 2][j + 1] + A[i + 3][j + 2];
}

#define MOST(a, b) ((a) > (b) ? (a) : (b))

KERNEL(best_score) {
  T best = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}}line [[@LINE+1]] distributed{{.*}}line [[@LINE+1]] unrolled and jammed
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      T score = MOST(A[i - 1][j - 1] + (x[i] ^ B[0][j]), MOST(A[i - 1][j], A[i][j - 1]) - 1);
      A[i][j] = score;
      best = MOST(best, score);
    }
  x[0] = best;
}

// The table needs the best score so far.
KERNEL(best_fed_back) {
  T best = 0;
  // CHECK-NOT: :[[@LINE+1]]:{{.*}} optimised: {{.*}} jammed
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      T score = MOST(A[i - 1][j - 1] + best % 8, MOST(A[i - 1][j], A[i][j - 1]) - 1);
      A[i][j] = score;
      best = MOST(best, score);
    }
  x[0] = best;
}
