// The loop order follows the lines and pages that a walk touches.
// RUN: %same %s | FileCheck %s
#include <stdio.h>

enum { H = 24, W = 1024, N = 12 };
float in[H][W], out[H][W], bias[W];
double u[N][37][37][5], f[N][37][37][5];

// A run-time radius is a short loop, so the rows are the place for vectors.
__attribute__((noinline)) void window_by_columns(int h, int w, int radius) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}}loop at line [[@LINE+1]] interchanged to be the innermost
  for (int x = radius; x < w - radius; x++)
    for (int y = radius; y < h - radius; y++) {
      float s = 0;
      for (int dx = -radius; dx <= radius; dx++)
        for (int dy = -radius; dy <= radius; dy++) s += in[y + dy][x + dx];
      out[y][x] = s;
    }
}

// Columns would break the recurrence, but each step would go to a new page. Jammed rows
// would lose where the branch is seldom taken.
__attribute__((noinline)) void recurrence_along_rows(int n, int m, const float *restrict weight, float *restrict to) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 0; i < n; i++) {
    float s = 0;
    for (int j = 0; j < m; j++) {
      if (weight[i * m + j] != 0) s = (s + bias[j]) / (2 + weight[i * m + j]);
      to[i * m + j] = s;
    }
  }
}

// The fields of the cells lie side by side. Reuse along z does not make up for that.
__attribute__((noinline)) void cells(int planes, int n) {
  // CHECK-NOT: :[[@LINE+1]]:{{.*}} to be the innermost
  for (int z = 1; z < planes - 1; z++)
    for (int y = 0; y < n; y++)
      for (int x = 0; x < n; x++)
        for (int c = 0; c < 5; c++) f[z][y][x][c] -= u[z - 1][y][x][c] - 2 * u[z][y][x][c] + u[z + 1][y][x][c];
}

__attribute__((optnone)) int main(void) {
  float *flat = in[0], *result = out[0];
  for (int i = 0; i < H * W; i++) flat[i] = bias[i % W] = i % 5 / 7.0f;
  for (unsigned i = 0; i < sizeof u / sizeof(double); i++) ((double *)u)[i] = i * i % 11 / 3.0;
  double total = 0;
  for (int radius = 0; radius < 4; radius++) {
    window_by_columns(H, W - radius, radius);
    for (int i = 0; i < H * W; i++) total += result[i] * (i % 9);
  }
  recurrence_along_rows(H - 1, W, flat, result);
  for (int i = 0; i < H * W; i++) total += result[i] * (i % 9);
  cells(N, 36);
  for (unsigned i = 0; i < sizeof f / sizeof(double); i++) total += ((double *)f)[i] * (i % 9);
  printf("%a\n", total);
}
