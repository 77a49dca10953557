// Where a flag rules out register blocks and vector nests, the verdict says so.
// DEFINE: %{verdict} = %clang %s -c -o %t.o -Rpass=polly-forward -Rpass-missed=polly-forward
// RUN: %{verdict} -O1 2>&1 | FileCheck %s
// RUN: %{verdict} -fno-unroll-loops 2>&1 | FileCheck %s
// RUN: %{verdict} -O1 -funroll-loops 2>&1 | FileCheck %s --check-prefix=ALLOWED
// CHECK: no other form is estimated to be faster; a pragma, -O1 or -fno-unroll-loops forbids unrolling
// ALLOWED: loop nest optimised: {{.*}} jammed

void recurrences(int n, double a[n][n], double c[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 1; j < n; j++) c[i][j] = c[i][j - 1] / 2 + a[i][j];
}
