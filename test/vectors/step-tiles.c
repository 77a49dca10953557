// The steps of a factorisation go in tiles, and the points beyond a tile in vector lanes.
// RUN: %same %s -DLARGE | FileCheck %s
// RUN: %same %s -DLARGE -march=native | FileCheck %s
// RUN: %same %s -mllvm -polly-tiling=false | not grep tiled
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

// Each step reads a row that is still being updated.
KERNEL(pivot_row_one_too_late) {
  if (m != 7) return;
  // CHECK-NOT: :[[#@LINE+1]]:{{.*}} vector lanes
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j < n; j++) A[i][j] -= A[i][k] * A[i - 1][j] / 999;
}
