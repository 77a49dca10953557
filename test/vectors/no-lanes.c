// Each nest differs from a vector nest in one detail.
// RUN: %same %force %s | not grep 'vector lanes'
#include "check.h"

KERNEL(reads_the_next_lane) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < m; j++) C[i][j] += A[i][k] * C[i][j + 1] / 64;
}

KERNEL(operand_is_written_meanwhile) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) C[i][j] += C[i][k] * C[k][j] / 4096;
}

KERNEL(lanes_share_a_sum) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < n; k++) x[i + j] = x[i + j] / 2 + x[k] * A[i][k] / 64;
}

// A lane past the end would divide by zero.
KERNEL(divides_by_data) {
  unsigned long(*a)[R] = (void *)A, (*b)[R] = (void *)B, (*c)[R] = (void *)C;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < n; k++) c[i][j] += a[i][k] / b[k][j];
}

KERNEL(stores_now_and_then) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < n; k++)
        if (A[i][k] > 1) C[i][j] += B[k][j];
}
