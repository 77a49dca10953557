// A reduction of OpenMP may have any order. The terms are whole numbers, so all give the same bits.
// RUN: %same %s -DLARGE -march=native -fopenmp-simd -Wno-pass-failed | FileCheck %s
// RUN: %same %s -DT=float -fopenmp-simd -Wno-pass-failed | FileCheck %s
// RUN: %same %s -DT=float -DLARGE -march=native -ffp-contract=on -fopenmp-simd -Wno-pass-failed | FileCheck %s
// Only the additions of the sum are freed.
// RUN: %clang %s -fopenmp-simd -Wno-pass-failed -S -emit-llvm -o %t.ll
// RUN: grep 'fadd reassoc' %t.ll && not grep 'fmul reassoc' %t.ll
#include "check.h"

KERNEL(product) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
#pragma omp simd reduction(+ : sum)
      for (int k = 0; k < n; k++) sum += (T)(int)(16 * A[i][k]) * (int)(16 * B[j][k]);
      C[i][j] = sum / 3;
    }
}

KERNEL(not_a_sum) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} it lets LLVM reorder
  for (int j = 0; j < m; j++) {
    T product = 1;
#pragma omp simd reduction(* : product)
    for (int i = 0; i < n; i++) product *= A[i][j] > 1.25 ? 2 : 1;
    x[j] = product;
  }
}

// The product of the two constants is zero, and no term is.
KERNEL(constant_factors) {
  for (int i = 0; i < n; i++) A[i][0] = A[i][1] = 0x1p120f;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} it lets LLVM reorder
  for (int j = 0; j < m % 3; j++) {
    T sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++) sum += A[i][j] * 0x1p-100f * 0x1p-100f;
    x[j] = sum;
  }
}
