// Beside a source that is in vectors already, a vector nest needs rows to share its panel.
// DEFINE: %{least} = %clang %s --target=x86_64-linux-gnu -march=znver4 -S -o %t.s \
// DEFINE:   -mllvm -polly-forward-break-even=true -mllvm -polly-forward-print-prices
// RUN: %{least} -DSUM='_Pragma("omp simd reduction(+:sum)")' -fopenmp-simd 2>&1 | grep -x '  (p_0) >= 6'
// A sum that stays in order is slow enough for fewer.
// RUN: %{least} -DSUM= 2>&1 | tee %t.ordered | grep '^product: gain'
// RUN: not grep -x '  (p_0) >= 6' %t.ordered

void product(int rows, int n, const float *a, const float *b, float *c) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      SUM for (int k = 0; k < n; k++) sum += a[i * n + k] * b[j * n + k];
      c[i * n + j] = sum;
    }
}
