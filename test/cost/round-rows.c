// Sixteen rows side by side collide where their length is nearly a multiple of half a page.
// REQUIRES: x86_64
// DEFINE: %{on} = %s -mllvm -polly-forward-break-even=true -march=native
// RUN: rm -rf %t.plans && mkdir %t.plans
// RUN: %clang %s -march=znver4 -mllvm -polly-forward-break-even=true -c -o %t.o -mllvm -polly-forward-export-plan=%t.plans
// RUN: cat %t.plans/* | grep 'least: 17, period: 2048'
// RUN: grep 'least: 17, period: 4096' %t.plans/*.scan.*
// RUN: %clang %s -march=znver4 -c -o %t.again.o -mllvm -polly-forward-import-plan=%t.plans
// RUN: cmp %t.o %t.again.o
// RUN: %same %{on} | grep 'nest optimised'
// RUN: %clang %s -g -mllvm -polly-forward-count -o %t -mllvm -polly-forward-import-plan=%t.plans
// RUN: %t 2>&1 > /dev/null | FileCheck %s
// RUN: sed -i 's/period: 2048/period: 4000/' %t.plans/*
// RUN: not %clang %s -march=znver4 -c -o %t.o -mllvm -polly-forward-import-plan=%t.plans 2>&1 | grep 'a power of two'
#include <stdio.h>

__attribute__((noinline)) void warp(int n, int m, const float *cost, float *best) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} round length: 4
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} the new code ran: 3
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      float up = best[(i - 1) * m + j], left = best[i * m + j - 1];
      float corner = best[(i - 1) * m + j - 1], side = up < left ? up : left;
      best[i * m + j] = (corner < side ? corner : side) + cost[i * m + j];
    }
}

// Eight rows of two arrays do at a whole page, as each line of shorts is fetched 32 times.
void scan(int n, int m, const short *a, short *c) {
  for (int i = 0; i < n; i++) {
    short sum = 0;
    for (int j = 0; j < m; j++) c[i * m + j] = sum += a[i * m + j];
  }
}

__attribute__((optnone)) int main(void) {
  enum { N = 300 };
  static const int lengths[] = {1020, 1024, 1028, 2049, 1019, 1029, 256};
  static float cost[N * 2049], best[N * 2049];
  for (int i = 0; i < N * 2049; i++) cost[i] = i * 7 % 13;
  for (int run = 0; run < 7; run++) {
    warp(N, lengths[run], cost, best);
    printf("%a\n", best[N * lengths[run] - 1]);
  }
}
