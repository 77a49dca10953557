// The steps of a factorisation go in tiles, and the points beyond a tile in vector lanes.
// RUN: %same %s -DLARGE | FileCheck %s
// RUN: %same %s -DLARGE -march=native | FileCheck %s
// RUN: %same %s -mllvm -polly-tiling=false | not grep tiled
// RUN: %same %s -DLARGE -march=native -mllvm -polly-parallel -lgomp | FileCheck %s

// A tile's corner goes step by step, on one thread. The other sums for the diagonal go with their rows.
// RUN: rm -rf %t.plans && %clang %s -DLARGE --target=x86_64-linux-gnu -march=znver4 -mllvm -polly-parallel \
// RUN:   -g -S -o %t.s -mllvm -polly-forward-export-plan=%t.plans
// RUN: cat %t.plans/*with_its_diagonal* | FileCheck %s --check-prefix=PLAN
// PLAN:      L0: for
// PLAN-NEXT:   L1: for
// PLAN-NEXT:     L2: for c1 + 1 <= c2
// PLAN-NEXT:       S1(c2, c1)
// PLAN:        shared among threads
// PLAN-NOT:    shared among threads
// PLAN:            S2(c1, c2) in {{[0-9]+}} lanes
// PLAN:        shared among threads

// With masks, the two folds of a corner take a pass each. For a team, the rows beside the corner are
// vector nests, and those below it go in blocks as high as the product's.
// RUN: cat %t.plans/*two_folds.* | FileCheck %s --check-prefix=FOLDS
// FOLDS:      L2: for
// FOLDS-NEXT:   S1(c2, c1)
// FOLDS-NEXT:   L3: for
// FOLDS-NEXT:     S0(
// FOLDS-NEXT: L4: for {{.*}} c2
// FOLDS-NEXT:   L5: for
// FOLDS:      in blocks of 8
// FOLDS:      for 48 * c0 + 1 <= c1 <= 48 * c0 + 47
// FOLDS-NEXT:   for 48 * c0 + 48 <= c2 < n in vector lanes
// FOLDS:      rows: 1,
// FOLDS:      rows: 8,
#include "check.h"

KERNEL(elimination) {
  if (m != 7) return;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      A[i][k] /= A[k][k] + 999;
      for (int j = k + 1; j < n; j++) A[i][j] -= A[i][k] * A[k][j];
    }
}

KERNEL(cholesky_rows) {
  if (m != 7) return;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[j][k];
      A[i][j] /= A[j][j] + 999;
    }
}

// One statement stands at two places, of which the deeper checks must take note.
KERNEL(with_its_diagonal) {
  if (m != 7) return;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[j][k] / 128;
      A[i][j] /= A[j][j] + 999;
    }
    for (int k = 0; k < i; k++) A[i][i] -= A[i][k] * A[i][k];
  }
}

KERNEL(two_folds) {
  if (m != 7) return;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[k][j] / 128;
      A[i][j] /= A[j][j] + 999;
    }
    for (int j = i; j < n; j++)
      for (int k = 0; k < i; k++) A[i][j] -= A[i][k] * A[k][j] / 128;
  }
}

// A row reads the one below it as the step before left it, so the rows cannot go one by one.
KERNEL(reads_the_next_row) {
  if (m != 7) return;
  // CHECK-NOT: :[[#@LINE+1]]:{{.*}} vector lanes
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n - 1; i++)
      for (int j = k + 1; j < n; j++) A[i][j] -= A[i][k] * A[k + 2][j] / 999;
}

// Each step reads a row that is still being updated.
KERNEL(pivot_row_one_too_late) {
  if (m != 7) return;
  // CHECK-NOT: :[[#@LINE+1]]:{{.*}} vector lanes
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j < n; j++) A[i][j] -= A[i][k] * A[i - 1][j] / 999;
}
