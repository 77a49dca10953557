// A reduction of OpenMP may have any order, and a plan keeps that of the source. All orders give
// the same bits here.
// DEFINE: %{simd} = %s -fopenmp-simd -Wno-pass-failed
// RUN: %same %{simd} -DLARGE -march=native | FileCheck %s
// RUN: %same %{simd} -DT=float | FileCheck %s
// RUN: %same %{simd} -DT=float -DLARGE -march=native -ffp-contract=on %force | FileCheck %s --check-prefix=FORCED
// RUN: %same %{simd} -DT=float -DLARGE -march=native -ffp-contract=fast %force | FileCheck %s --check-prefix=FORCED
// RUN: %same %{simd} -DT=float -DLARGE -march=native -mllvm -polly-parallel -lgomp | FileCheck %s
// No operation is freed: the back end would take that to the terms.
// RUN: %clang %{simd} %force -S -emit-llvm -o %t.ll
// RUN: not grep 'f[a-z]* reassoc' %t.ll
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

// In order, even on threads, these sums would be slower than LLVM's vectors.
KERNEL(along_rows) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: no other form
  for (int i = 0; i < n; i++) {
    T sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int k = 0; k < m; k++) sum += (int)(4 / A[i][k]) + (int)(4 / B[i][k]) + (int)(4 / C[i][k]);
    x[i] = sum;
  }
}

// The product of the two constants is zero, and no term is.
#define TINY_TERMS(term)                                                       \
  for (int j = 0; j < m % 3; j++) {                                            \
    T sum = 0;                                                                 \
    _Pragma("omp simd reduction(+ : sum)") for (int i = 0; i < n; i++) sum += term; \
    x[j] = sum;                                                                \
  }

KERNEL(constant_factors) {
  for (int i = 0; i < n; i++) A[i][0] = A[i][1] = 0x1p120f;
  // FORCED-DAG: :[[@LINE+1]]:{{.*}} optimised
  TINY_TERMS(A[i][j] * 0x1p-100f * 0x1p-100f)
}

KERNEL(factors_inside_a_term) {
  for (int i = 0; i < n; i++) A[i][0] = A[i][1] = 0x1p120f, B[i][0] = B[i][1] = 0;
  // FORCED-DAG: :[[@LINE+1]]:{{.*}} optimised
  TINY_TERMS(B[i][j] * B[i][j] + A[i][j] * 0x1p-100f * 0x1p-100f)
}

// Other reductions are as free as sums.
KERNEL(not_a_sum) {
  // FORCED-DAG: :[[@LINE+1]]:{{.*}} optimised
  for (int j = 0; j < m; j++) {
    T product = 1;
#pragma omp simd reduction(* : product)
    for (int i = 0; i < n; i++) product *= A[i][j] > 1.25 ? 2 : 1;
    x[j] = product;
  }
}
