// The orders in which textbooks write a factorisation all get tiles of steps, with whole blocks.
// RUN: %same %s -DLARGE | FileCheck %s --implicit-check-not='blocks of 1 by'
// RUN: %same %s -DLARGE -march=native -mllvm -polly-parallel -lgomp | FileCheck %s
#include "check.h"

// The division of a column needs steps from both sides of the tile's corner.
KERNEL(cholesky_columns) {
  if (m != 7) return;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
  for (int k = 0; k < n; k++) {
    for (int i = k + 1; i < n; i++) A[i][k] /= A[k][k] + 99;
    for (int j = k + 1; j < n; j++)
      for (int i = j; i < n; i++) A[i][j] -= A[i][k] * A[j][k];
  }
}

KERNEL(factors_apart) {
  if (m != 7) return;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
  for (int k = 0; k < n; k++) {
    for (int i = k + 1; i < n; i++) B[i][k] = A[i][k] / (A[k][k] + 999), C[k][i] = A[k][i];
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j < n; j++) A[i][j] -= B[i][k] * C[k][j];
  }
}

// A column needs the last element of its row, which lies beyond the tile.
KERNEL(factor_from_afar) {
  if (m != 7) return;
  // CHECK-NOT: :[[#@LINE+1]]:{{.*}} tiled{{.*}} vector lanes
  for (int k = 0; k < n; k++) {
    for (int i = k + 1; i < n; i++) B[i][k] = A[i][n - 1] / 999, C[k][i] = A[k][i];
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j < n; j++) A[i][j] -= B[i][k] * C[k][j];
  }
}

// Sums wait in scratch, but strips of columns would cut the triangle's lanes at both ends.
KERNEL(crout) {
  if (m != 7) return;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} scratch{{.*}} vector lanes
  for (int j = 0; j < n; j++) {
    for (int i = 0; i <= j; i++) {
      T sum = 0;
      for (int k = 0; k < i; k++) sum += A[i][k] * A[k][j];
      A[i][j] -= sum;
    }
    for (int i = j + 1; i < n; i++) {
      T sum = 0;
      for (int k = 0; k < j; k++) sum += A[i][k] * A[k][j];
      A[i][j] = (A[i][j] - sum) / (A[j][j] + 999);
    }
  }
}

// Where i is zero, LLVM has replaced i + 1 by 1, also behind a loop.
KERNEL(doolittle) {
  if (m != 7) return;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
  for (int i = 0; i < n; i++) {
    for (int j = i; j < n; j++)
      for (int k = 0; k < i; k++) A[i][j] -= A[i][k] * A[k][j];
    for (int j = i + 1; j < n; j++) {
      for (int k = 0; k < i; k++) A[j][i] -= A[j][k] * A[k][i];
      A[j][i] /= A[i][i] + 999;
    }
  }
}

// The steps count down, and the rows up.
KERNEL(solve_backwards) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
  for (int j = 0; j < m; j++)
    for (int k = n - 1; k >= 0; k--) {
      A[k][j] /= B[k][k] + 999;
      for (int i = 0; i < k; i++) A[i][j] -= A[k][j] * B[i][k];
    }
}

// Each step reads the first row, which all of them update.
KERNEL(solve_from_the_first_row) {
  // CHECK-NOT: :[[#@LINE+1]]:{{.*}} blocks of {{[2-9]}} by
  for (int j = 0; j < m; j++)
    for (int k = n - 1; k >= 0; k--) {
      A[k][j] = A[0][j] / 999;
      for (int i = 0; i < k; i++) A[i][j] -= A[k][j] * B[i][k];
    }
}

// Every loop starts at the diagonal, so no counter steps by the length of a row.
#define UPPER(row)                                                             \
  for (int k = 0; k < n; k++) {                                                \
    for (int j = k + 1; j < n; j++) a[k * row + j] /= a[k * row + k] + 99;     \
    for (int i = k + 1; i < n; i++)                                            \
      for (int j = i; j < n; j++)                                              \
        a[i * row + j] -= a[k * row + i] * a[k * row + j];                     \
  }
// CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
KERNEL(upper) { T *a = *A; if (m == 7) UPPER(n) }
// CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
KERNEL(upper_of_constant_rows) { T *a = *A; if (m == 7) UPPER(R) }
// Rows that are shorter than n overlap, and are left to the original.
// CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled{{.*}} vector lanes
KERNEL(upper_of_any_rows) { T *a = *A; UPPER(m) }

// Rows that are spelled as one less than they are. Outside a triangle they keep their length.
// CHECK: :[[@LINE+2]]:{{.*}} 'A' given back its dimensions [][280]
KERNEL(longer_rows) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < n; k++) (*A + i * (R - 1))[i + j] += B[i][k] * C[k][j];
}
