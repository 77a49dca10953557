// Under this skewed order isl would take minutes to spell a subscript in the generated counters.
// RUN: rm -rf %t.report
// RUN: %same %s -O2 -mllvm -polly-forward-order=false -mllvm -polly-forward-report=%t.report
// RUN: cat %t.report/*.json | FileCheck %s
// The plan is proved, and then given up.
// CHECK: "proof": "proved",
// CHECK-NEXT: "proof_detail": "",
// CHECK-NEXT: "refusal": "OverBudget",
#include <stdio.h>

__attribute__((noinline)) void sweep(int n, int m, int s, double (*restrict a)[s], double (*restrict b)[s],
                                     double (*restrict c)[s], double *restrict d) {
  for (unsigned t = 0; t < n; t += 3) {
    b[t + 1][t] = a[t][t + 1];
    c[t][t + 2] += d[t + 2] + 1 + c[t + 1][t + 3];
    for (unsigned i = 1; i < m; i++)
      for (unsigned j = 0; j < m; j++) {
        double left = b[i + 2][j + 1];
        if (b[i + 3][j + 2] < b[i + 1][j + 2])
          b[i + 2][j + 2] = (b[i][j + 1] < i ? b[i][j + 1] : i) - d[i];
        else if (d[j] < b[i + 1][j + 3])
          b[i + 2][j + 2] = 1 + b[i + 3][j + 2];
        else
          b[i + 2][j + 2] = left * (b[i + 2][j] - b[i + 2][j]);
      }
  }
}

__attribute__((optnone)) int main(void) {
  static double x[4][20][20];
  for (int i = 0; i < 1600; i++) x[i / 400][i / 20 % 20][i % 20] = i * 7 % 11;
  sweep(10, 12, 20, x[0], x[1], x[2], x[3][0]);
  for (int i = 400; i < 1200; i++) printf("%a\n", x[i / 400][i / 20 % 20][i % 20]);
}
