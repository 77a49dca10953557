// Kernels on which the loop order, register blocks, homes and carried registers all apply.
#include "check.h"

KERNEL(product) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < n; k++) sum += A[i][k] * B[k][j];
      C[i][j] = sum;
    }
}

KERNEL(columns) {
  for (int j = 0; j < m; j++) {
    T sum = 0;
    for (int i = 0; i < n; i++) sum += A[i][j] * B[i][j];
    x[j] += 2 * sum;
  }
}

KERNEL(table) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) {
      T up = C[i - 1][j], left = C[i][j - 1];
      C[i][j] = (up < left ? up : left) + A[i][j] * B[i][j];
    }
}
