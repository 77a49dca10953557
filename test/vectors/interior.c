// The points whose window lies inside the image run in vector lanes.
// RUN: %same %force %s | FileCheck %s
// RUN: %same %s -DLARGE -DT=float -march=native -mllvm -polly-parallel -lgomp | FileCheck %s
// RUN: %clang %s -c -o %t.o -mllvm -polly-forward-break-even=true -mllvm -polly-forward-print-prices 2>&1 \
// RUN:   | sed '/^in_place/,$d' | not grep -E '^  \(2 \* p_. \+ 1\) >= ([4-9]|..)'
#include "check.h"

static int clamp(int i, int n) { return i < 0 ? 0 : i >= n ? n - 1 : i; }

KERNEL(signal) {
  int radius = m % 5;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes
  for (int i = 0; i < n; i++) {
    T sum = 0;
    for (int k = -radius; k <= radius; k++) sum += x[k + radius] * A[0][clamp(i + k, n)];
    B[0][i] = sum;
  }
}

__attribute__((noinline)) static void blur(int n, int m, int radius, const T *in, const T *weight, T *out) {
  int side = 2 * radius + 1;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int u = 0; u < side; u++)
        for (int v = 0; v < side; v++)
          sum += in[clamp(i + u - radius, n) * m + clamp(j + v - radius, m)] * weight[u * side + v];
      out[i * m + j] = sum;
    }
}
KERNEL(image) { blur(n, m, (n + m) % 3, A[0], x, B[0]); }

__attribute__((noinline)) static void pad(int n, int m, int radius, const T *in, const T *weight, T *out) {
  int side = 2 * radius + 1;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} vector lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int u = 0; u < side; u++)
        for (int v = 0; v < side; v++) {
          int row = i + u - radius, column = j + v - radius;
          if (row >= 0 && row < n && column >= 0 && column < m) sum += in[row * m + column] * weight[u * side + v];
        }
      out[i * m + j] = sum;
    }
}
KERNEL(padded) { pad(n, m, (n + m) % 3, A[0], x, B[0]); }

// Each point reads the results before it.
KERNEL(in_place) {
  int radius = m % 5;
  // CHECK-NOT: :[[@LINE+1]]:{{.*}} vector lanes
  for (int i = 0; i < n; i++) {
    T sum = 0;
    for (int k = -radius; k <= radius; k++) sum += x[k + radius] * A[0][clamp(i + k, n)] / 16;
    A[0][i] = sum;
  }
}
