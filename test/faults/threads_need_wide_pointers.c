// REQUIRES: x86_64
// RUN: %clang %s -mllvm -polly-parallel -S -o - | grep GOMP_parallel
// RUN: %verdict --verdict=f:Optimised %s -m32 -msse2 -mllvm -polly-parallel -S
// RUN: not grep GOMP_ %t
// Polly's calls of the OpenMP runtime are right only where long has 64 bits.
void f(int n, int m, int (*restrict a)[512], int (*restrict b)[512]) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) a[i][j] += 3 * b[i][j];
}
