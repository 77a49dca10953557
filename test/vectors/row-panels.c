// On threads, the rows' panel is filled with vectors, along the steps or along the rows.
// REQUIRES: x86_64
// DEFINE: %{threads} = %force -mllvm -polly-parallel -lgomp
// RUN: %same %s %{threads} -DLARGE -march=native | grep -c "'A' read from a packed panel" | grep -x 3
// RUN: %same %s %{threads} -DT=float | grep -c "'A' read from a packed panel" | grep -x 3
// RUN: %clang %s -mllvm -polly-parallel -march=znver4 -S -emit-llvm -o %t.ll
// RUN: llvm-extract %t.ll -rfunc=along_steps -S | grep 'shufflevector.* <i32 0, i32 8, i32 2, i32 10'
// RUN: llvm-extract %t.ll -rfunc=along_rows -S | grep 'fmul <8 x double> .*splat (double 3'
// RUN: llvm-extract %t.ll -rfunc=along_neither -S | not grep 'fmul <8 x double> .*splat (double 3'
#include "check.h"

#define PRODUCT(factor)                                                        \
  for (int i = 0; i < n / 2; i++)                                              \
    for (int k = 0; k < n / 2; k++)                                            \
      for (int j = 0; j < m; j++) C[i][j] += 3 * factor * B[k][j];

KERNEL(along_steps) { PRODUCT(A[i][k]) }
KERNEL(along_rows) { PRODUCT(A[k][i]) }
KERNEL(along_neither) { PRODUCT(A[i][2 * k]) }
