// isl corrupts the heap when Polly asks where these subscripts wrap around, so it is not shown them.
// RUN: %same %s -O3
// RUN: %same %s -O2 %force
// RUN: %same %s -O3 %force -mllvm -polly-forward-lift=false | FileCheck %s
#include <stdio.h>
#include <string.h>

__attribute__((noinline)) void triangle(int n, int m, double (*a)[80]) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}a subscript divides a counter
  for (long i = n - 1; i >= 0; i--)
    for (long j = i; j < n - i; j++)
      for (long k = 0; k < m; k++) a[k + 1][2] += a[i / 2][k + 1];
}

__attribute__((noinline)) void guarded(int n, int m, double (*a)[80]) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}a subscript divides
  for (long i = n - 1; i >= 0; i--)
    for (long j = 1; j < m; j++)
      for (long k = 0; k < m; k++)
        if (2 * i < n) a[k + 1][2] += a[i / 2 + 1][j];
}

__attribute__((noinline)) void sum_of_counters(int n, int m, double (*a)[80]) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}a subscript divides
  for (int i = 0; i < n; i++)
    for (int j = 2 * i; j < (n + i) / 2; j += 2)
      for (int k = 0; k < m; k++) a[k + 1][2] += a[(i + j) / 2][k];
}

__attribute__((noinline)) void box(int n, int m, double (*a)[80]) {
  // CHECK: :[[@LINE+1]]:3: remark: loop nest optimised: regenerated
  for (long i = n - 1; i >= 0; i--)
    for (long k = 0; k < m; k++) a[k + 1][2] += a[i / 2][k + 1];
}

__attribute__((noinline)) void rising(int n, int m, char (*a)[80]) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}a subscript divides
  for (long i = n - 1; i >= 0; i -= 2)
    for (long j = 0; j < n / 3; j++)
      for (long k = 0; k < m; k++)
        if (i <= j) a[k + 1][2] += a[j / 3][k + 1];
}

__attribute__((noinline)) void copied(long n, long m, double (*a)[80]) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}a subscript divides
  for (long i = n - 1; i >= 0; i--)
    for (long j = i; j < n - i; j++)
      for (long k = 0; k < m; k++) {
        memmove(&a[k + 1][2], &a[i / 2][k + 1], 24);
        a[k][j] += 1;
      }
}

__attribute__((noinline)) void switched(long n, long m, double (*a)[80]) {
  // CHECK: :[[@LINE+1]]:3: remark: {{.*}}a subscript divides
  for (long i = n - 1; i >= 0; i--)
    for (long j = 0; j < n; j++)
      for (long k = 0; k < m; k++)
        switch (2 * i - j) {
        case 0:
        case 3: a[k + 1][2] += a[i / 2][k + 1]; break;
        case 5: a[k][3] = 1; break;
        }
}

__attribute__((optnone)) int main(void) {
  static double a[40][80];
  for (int n = 0; n < 20; n++) {
    for (int i = 0; i < 3200; i++) a[i / 80][i % 80] = i % 13 / 16.0;
    triangle(n, 7, a), guarded(n, 5, a), sum_of_counters(n, 6, a), box(n, 9, a);
    rising(n, 4, (void *)a[30]), copied(n, 5, a), switched(n, 6, a);
    for (int i = 0; i < 40; i++) printf("%a\n", a[i][2] + a[30][10]);
  }
}
