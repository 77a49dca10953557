// By default clang may fuse a product with its sum. New code fuses exactly those that the old did,
// so it matches -O0, with or without the instruction.
// RUN: %same %force %s -ffp-contract=on | FileCheck %s
// RUN: %same %force %s -ffp-contract=on -march=native | FileCheck %s
// RUN: %clang %force %s -ffp-contract=on -S -emit-llvm -o - | FileCheck %s --check-prefix=FUSED
// RUN: %clang %force %s -S -emit-llvm -o - | not grep -e fmuladd -e 'fmul contract'
// CHECK-COUNT-3: loop nest optimised
// FUSED: call <{{[0-9]+}} x float> @llvm.fmuladd
#define T float
#include "check.h"

// The factor makes every product inexact, so that fusing changes it.
KERNEL(product) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < n; k++) sum += A[i][k] * 0.7f * B[k][j];
      C[i][j] = sum;
    }
}

KERNEL(separate_statements) {
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) {
      T scaled = C[i - 1][j] * 0.7f;
      C[i][j] = scaled + A[i][j];
    }
}

KERNEL(filter) {
  for (int i = 0; i < n; i++)
    for (int j = 2; j < m; j++) A[i][j] = A[i][j - 1] * 0.7f - A[i][j - 2] * 0.3f + B[i][j];
}
