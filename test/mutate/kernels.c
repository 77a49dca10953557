// The nests whose plans are mutated. mutate.py copies each one, from its KERNEL
// or SHARING line to its closing brace, once for each mutant.
#include "kernel.h"

KERNEL(product) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += A[i][k] * B[k][j];
      C[i][j] = sum;
    }
}

KERNEL(update) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < n; k++)
        C[i][j] += A[i][k] * B[k][j];
}

KERNEL(row_by_row) {
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < n; k++)
        C[i][j] += A[i][k] * C[i - 1][j] * 0.03125;
}

KERNEL(running_sums) {
  for (int j = 0; j < m; j++) {
    double sum = x[j];
    for (int i = 0; i < n; i++) {
      sum = sum * 0.75 + A[i][j];
      B[i][j] = sum * 3;
    }
  }
}

KERNEL(two_columns) {
  for (int j = 0; j < m; j++) {
    double older = 0, old = 1;
    for (int i = 0; i < n; i++) {
      double next = A[i][j] + 0.5 * old - 0.25 * older;
      older = old;
      old = next;
      B[i][j] = next * next;
    }
  }
}

KERNEL(wavefront) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++)
      A[i][j] = (A[i - 1][j] + A[i][j - 1]) * 0.375 + A[i - 1][j - 1] * 0.25;
}

KERNEL(relaxation) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++)
      A[i][j] = (A[i - 1][j + 1] + A[i - 1][j] + A[i][j - 1] + A[i][j + 1] + A[i + 1][j]) / 5.5;
}

KERNEL(filter) {
  for (int i = 0; i < n; i++)
    for (int j = 3; j < m; j++)
      A[i][j] = B[i][j] + 0.5 * A[i][j - 1] - 0.25 * A[i][j - 3];
}

KERNEL(lagged) {
  for (int j = 5; j < m + n; j++)
    x[j] = x[j - 5] * 0.5 + x[j - 2] * 0.25 + x[j - 1] * 0.125 + 1;
}

KERNEL(overwritten) {
  for (int j = 1; j < m + n; j++) {
    x[j + 2] = A[0][j];
    x[j] = x[j - 1] * 0.5 + B[0][j];
  }
}

KERNEL(guarded_lag) {
  for (int j = 3; j < m + n; j++) {
    double v = A[0][j];
    if (v > 0.5)
      v = v / x[j - 3] + x[j - 2];
    x[j] = v;
  }
}

KERNEL(substitution) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++)
      x[i] -= A[i][j] * x[j];
    x[i] /= A[i][i] + 9;
  }
}

KERNEL(both_ways) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      x[j] += A[i][j] * B[0][i];
      C[0][i] = C[0][i] * 0.5 + A[i][j];
    }
}

KERNEL(triangle) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      for (int k = i + 1; k < n; k++)
        B[i][j] += A[k][i] * B[k][j];
}

KERNEL(paths) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        A[i][j] = A[i][j] * 0.5 + A[i][k] * A[k][j] * 0.125;
}

KERNEL(two_sweeps) {
  for (int j = 0; j < m; j++) {
    for (int i = 1; i < n; i++)
      A[i][j] = B[i][j] - A[i - 1][j] * 0.5;
    for (int i = n - 2; i >= 0; i--)
      C[i][j] = A[i][j] + C[i + 1][j] * 0.25;
  }
}

KERNEL(normalise) {
  for (int j = 0; j < m; j++) {
    double total = 1;
    for (int i = 0; i < n; i++)
      total += A[i][j];
    for (int i = 0; i < n; i++)
      A[i][j] /= total;
  }
}

KERNEL(time_steps) {
  for (int t = 0; t < 3; t++) {
    for (int i = 1; i < n; i++)
      for (int j = 1; j < m; j++)
        B[i][j] = (A[i - 1][j] + A[i + 1][j] + A[i][j - 1]) * 0.25;
    for (int i = 1; i < n; i++)
      for (int j = 1; j < m; j++)
        A[i][j] = (B[i - 1][j] + B[i + 1][j] + B[i][j + 1]) * 0.5;
  }
}

KERNEL(pipeline) {
  double rows[R][R];
  for (int i = 0; i < n + 2; i++)
    for (int j = 0; j < m; j++)
      rows[i][j] = A[i][j] + A[i][j + 1];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      B[i][j] = rows[i][j] * rows[i + 1][j] - rows[i + 2][j];
}

SHARING(transposed_sum) {
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++)
      A[i][j] = A[i - 1][j] * 0.5 + B[i][j] + C[i][j];
}

SHARING(matrix_vector) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      x[i] = x[i] * 0.5 + A[i][j] * B[0][j];
}
