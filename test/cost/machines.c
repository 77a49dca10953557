// The register block of a matrix product follows the target's registers.
// DEFINE: %{plan} = %clang %s -S -o /dev/null -g -Rpass=polly-forward -fno-caret-diagnostics
// RUN: %{plan} --target=x86_64-linux-gnu 2>&1 | grep 'in blocks of 4 by 4;'
// RUN: %{plan} --target=x86_64-linux-gnu -march=x86-64-v3 2>&1 | grep 'in blocks of 6 by 8;'
// RUN: %{plan} --target=x86_64-linux-gnu -march=znver4 2>&1 | grep 'in blocks of 8 by 24;'
// RUN: %{plan} --target=aarch64-linux-gnu 2>&1 | grep 'in blocks of 8 by 6;'
// RUN: %{plan} -DN=1000 2>&1 | grep 'packed panel' > %t
// RUN: %{plan} -DN=1008 2>&1 | diff %t -

// So does the block of jammed loops.
// REDEFINE: %{plan} = %clang %s -S -o /dev/null -g -Rpass=polly-forward -fno-caret-diagnostics -mllvm -polly-forward-vectors=false
// RUN: %{plan} --target=x86_64-linux-gnu 2>&1 | FileCheck %s -DI=3 -DK=3
// RUN: %{plan} --target=x86_64-linux-gnu -march=x86-64-v3 2>&1 | FileCheck %s -DI=4 -DK=3
// RUN: %{plan} --target=x86_64-linux-gnu -march=znver4 2>&1 | FileCheck %s -DI=4 -DK=6
// RUN: %{plan} --target=aarch64-linux-gnu 2>&1 | FileCheck %s -DI=6 -DK=4

// A constant size that equals the guess for an unknown one is still known.
// RUN: %{plan} -DN=1000 2>&1 | FileCheck %s --check-prefix=UNTILED
// RUN: %{plan} -DN=1008 2>&1 | FileCheck %s --check-prefix=UNTILED
// RUN: %{plan} -DN=1000 -mllvm -polly-forward-cache-kib=64 2>&1 | grep tiled
// RUN: %{plan} -DN=1008 -mllvm -polly-forward-cache-kib=64 2>&1 | grep tiled
// UNTILED-NOT: tiled
// UNTILED: unrolled and jammed
// UNTILED-NOT: tiled
#ifndef N
#define N n
#endif

void product(int n, double (*restrict a)[N], double (*restrict b)[N], double (*restrict c)[N]) {
  // CHECK-DAG: loop at line [[@LINE+2]] unrolled and jammed by [[I]]
  // CHECK-DAG: loop at line [[@LINE+2]] unrolled and jammed by [[K]]
  for (int i = 0; i < N; i++)
    for (int k = 0; k < N; k++)
      for (int j = 0; j < N; j++) c[i][j] += a[i][k] * b[k][j];
}
