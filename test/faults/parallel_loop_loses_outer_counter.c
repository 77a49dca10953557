// isl gives one name to a loop around the threads and to a deeper loop elsewhere.
// RUN: %same %force %s -fwrapv -mllvm -polly-parallel -mllvm -polly-parallel-force -lgomp | grep 'run in parallel'
// RUN: %same %force %s -fwrapv -mllvm -polly-parallel -lgomp | grep optimised
#include <stdio.h>

unsigned long A[40][40], B[40][40], C[40][40], D[40];

__attribute__((noinline)) void first_row_differs(int m) {
  for (long i = 0; i < m; i++)
    for (long j = 0; j < m; j++)
      if (2 * i >= 2)
        B[i][j] = A[j + 2][j + 2] / (C[i][i + 4] | 1) ^ B[i + 2][i];
      else
        for (long k = m - 1; k >= 0; k--) {
          C[i][k + 1] = B[k + 2][k] > C[i][k + 1] ? C[i + 3][j + 7] : B[j][j + 1] + B[0][j];
          D[k] = D[j];
        }
}

__attribute__((optnone)) int main(void) {
  for (int i = 0; i < 1600; i++) A[i / 40][i % 40] = i * i, B[i / 40][i % 40] = i % 13, C[i / 40][i % 40] = D[i % 40] = i % 7;
  unsigned long hash = 0;
  for (int m = 0; m < 30; m += 3) {
    first_row_differs(m);
    for (int i = 0; i < 1600; i++) hash = hash * 31 + B[i / 40][i % 40] + 3 * C[i / 40][i % 40] + D[i % 40];
  }
  printf("%lx\n", hash);
}
