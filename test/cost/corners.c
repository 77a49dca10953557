// A tile's corner goes step by step only where that is cheap.
// RUN: rm -rf %t.plans && %clang %s --target=x86_64-linux-gnu -march=znver4 -g -S -o %t.s \
// RUN:   -mllvm -polly-forward-export-plan=%t.plans
// RUN: cat %t.plans/*.integers.* | FileCheck %s --check-prefix=ROWS
// RUN: cat %t.plans/*.inverse.* | FileCheck %s --check-prefix=SLAB

// Its sums are in vectors as they are, and by steps they would walk down columns.
// ROWS:      L1: for 48 * c0
// ROWS-NEXT:   L2: for 48 * c0 <= c2 < c1
// ROWS:      in vector lanes
void integers(int n, unsigned a[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) a[i][j] -= a[i][k] * a[j][k];
      a[i][j] ^= a[j][j];
    }
}

// The tile bounds the rows only.
// SLAB:      for 48 * c1 <= c2 <= min
// SLAB-NEXT:   for 48 * c1 <= c3 < c2
// SLAB:      in vector lanes
void inverse(int n, double a[n][n]) {
  for (int j = 0; j < n; j++) {
    a[j][j] = 1 / a[j][j];
    for (int i = j + 1; i < n; i++) {
      double sum = 0;
      for (int k = j; k < i; k++) sum -= a[i][k] * a[k][j];
      a[i][j] = sum / a[i][i];
    }
  }
}
