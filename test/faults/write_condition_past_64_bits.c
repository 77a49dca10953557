// Polly's DeLICM makes writes that only some iterations perform. Their conditions can hold constants near 2^63.
// RUN: %same %s -O2 %force -mllvm -polly-forward-homes=false -mllvm -polly-forward-lift=false | FileCheck %s
// RUN: %same %s -O2 %force -mllvm -polly-forward-homes=false
// RUN: %same %s -O2 %force
#include <stdio.h>

static int least(int a, int b) { return a < b ? a : b; }

#define FILTER(i)                                                              \
  for (int j = 0; j < m; j++) {                                                \
    float sum = 0;                                                             \
    for (int y = 0; y < 2 * p + 1; y++)                                        \
      for (int x = 0; x < 2 * p + 1; x++)                                      \
        sum += in[(i + p + y - p) * (m + (2 * p + 1)) + j + p + x - p] *       \
               w[y * (2 * p + 1) + x];                                         \
    out[i * row + j] = sum;                                                    \
  }

__attribute__((noinline)) void blocks(int n, int m, int p, float *out, int row, float *in, float *w, int block) {
  for (int first = 0; first < n; first += block)
    // CHECK-DAG: :[[@LINE+1]]:{{.*}}too large for 64 bits
    for (int i = first; i < least(first + block, n); i++) FILTER(i)
}

__attribute__((noinline)) void whole(int n, int m, int p, float *out, int row, float *in, float *w) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}}loop nest optimised
  for (int i = 0; i < n; i++) FILTER(i)
}

float out[128], in[256], w[25];
__attribute__((optnone)) int main(void) {
  for (int i = 0; i < 256; i++) in[i] = i % 13, w[i % 25] = i % 7;
  for (int block = 0; block < 5; block++) {
    for (int i = 0; i < 128; i++) out[i] = i + 1;
    if (block) blocks(9, 4, 1, out, 5, in, w, block);
    else whole(9, 4, 1, out, 5, in, w);
    for (int i = 0; i < 128; i++) printf("%g\n", out[i]);
  }
}
