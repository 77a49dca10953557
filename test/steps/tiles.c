// RUN: %same %s | FileCheck %s
// RUN: %same %s -mllvm -polly-forward-vectors=false | FileCheck %s
// RUN: %clang %s -c -o %t.o -Rpass=polly-forward -mllvm -polly-tiling=false 2>&1 | not grep tiled
#include <stdio.h>
enum { N = 101, K = 271, M = 1100 };
double a[N * K], b[K * M], c[(N + 1) * M];

__attribute__((noinline)) void product(int n, int p, int m, double *restrict a, double *restrict b, double *restrict c) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < p; k++) sum += a[i * p + k] * b[k * m + j];
      c[i * m + j] += 3 * sum;
    }
}

// Each row needs the finished row before it.
__attribute__((noinline)) void chained(int n, int p, int m, double *restrict b, double *restrict c) {
  // CHECK-NOT: :[[@LINE+1]]:{{.*}} tiled
  for (int i = 0; i < n; i++)
    for (int k = 0; k < p; k++)
      for (int j = 0; j < m; j++) c[(i + 1) * m + j] += c[i * m + j] * b[k * m + j] / 1024;
}

__attribute__((noinline)) void streaming(int n, int m, double *restrict b, double *restrict c) {
  // CHECK-NOT: :[[@LINE+1]]:{{.*}} tiled
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) c[i * m + j] += b[i * m + j];
}

__attribute__((optnone)) int main(void) {
  for (int i = 0; i < K * M; i++) b[i] = a[i % (N * K)] = 1.0 / (1 + i % 13);
  product(N, K, M, a, b, c);
  chained(7, K, M, b, c);
  streaming(N, M, b, c);
  unsigned long hash = 0;
  for (int i = 0; i < (N + 1) * M; i++) hash = (hash ^ hash >> 29) * 31 + *(unsigned long *)&c[i];
  printf("%lx\n", hash);
}
