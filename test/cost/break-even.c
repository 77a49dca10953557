// Small sizes run the original code, and the new code has a function of its own.
// DEFINE: %{on} = -mllvm -polly-forward-break-even=true
// DEFINE: %{counted} = %clang %s -g -mllvm -polly-forward-count -o %t
// RUN: %same %s %{on} | grep -c 'nest optimised' | grep -x 2
// RUN: %same %s %{on} -march=native -flto=thin -fuse-ld=lld > /dev/null
// RUN: %{counted} %{on} && %t 2>&1 > /dev/null | FileCheck %s
// RUN: %clang %s %{on} -S -emit-llvm -o - | FileCheck %s --check-prefix=APART --implicit-check-not='call void @llvm.sideeffect'
// APART-DAG: define internal {{.*}} @product.polly(
// APART-DAG: define internal {{.*}} @centre.polly(

// Neither the option's absence nor forcing leaves a test of the sizes.
// RUN: %{counted} && %t 2>&1 > /dev/null | not grep 'too small'
// RUN: %{counted} %{on} %force && %t 2>&1 > /dev/null | not grep 'too small'
// RUN: %clang %s -S -emit-llvm -o - | not grep 'define.*\.polly('
#include <stdio.h>

enum { MOST = 600 * 64 };
double a[MOST], b[MOST], c[MOST];

__attribute__((noinline)) void product(int n, int m, int p, const double *a, const double *b, double *c) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} too small to gain: 4
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} the new code ran: 2
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < p; k++) sum += a[i * p + k] * b[k * m + j];
      c[i * m + j] = sum;
    }
}

// It needs scratch memory, and a value leaves it.
__attribute__((noinline)) double centre(int n, int m, const double *a, double *c) {
  double mean = 0;
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} too small to gain: 4
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} the new code ran: 2
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++) sum += a[i * m + j];
    mean = sum / n;
    for (int i = 0; i < n; i++) c[i * m + j] = a[i * m + j] - mean;
  }
  return mean;
}

__attribute__((optnone)) int main(void) {
  // Tiny ones; much work in rows too short for vectors; and two that pay.
  static const int shapes[][3] = {{2, 2, 2}, {3, 3, 3}, {4, 4, 4}, {600, 2, 64}, {40, 64, 40}, {33, 600, 9}};
  for (int i = 0; i < MOST; i++) a[i] = 1.0 / (1 + i % 13), b[i] = 1.0 / (2 + i % 7);
  for (int run = 0; run < 6; run++) {
    const int *size = shapes[run];
    product(size[0], size[1], size[2], a, b, c);
    double total = centre(size[0], size[1], c, b);
    for (int i = 0; i < size[0] * size[1]; i++) total = total / 2 + b[i] + c[i];
    printf("%a\n", total);
  }
}
