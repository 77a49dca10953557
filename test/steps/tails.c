// RUN: %same %force %s | FileCheck %s
#include "check.h"

KERNEL(every_arm) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'A[]' merged from several branches
      if (B[i][j] < 0.5) A[i][j] = 0; else if (B[i][j] > 1) A[i][j] = 1; else A[i][j] = B[i][j];
}

KERNEL(some_arms_and_past_another_store) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'A[]' merged from several branches
      if (B[i][j] < 0.5) A[i][j] = x[j] + 1, C[i][j] = 3; else if (B[i][j] > 1) A[i][j] = x[i] + 1;
}

// CHECK-NOT: :[[@LINE+4]]:{{.*}} merged from several branches
KERNEL(other_element) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (B[i][j] < 0.5) A[i][j] = 0; else if (B[i][j] > 1) A[i][j + 1] = 1; else C[i][j] = 2;
}

// CHECK-NOT: :[[@LINE+4]]:{{.*}} merged from several branches
KERNEL(element_read_after_the_store) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (B[i][j] < 0.5) A[i][j] = 0, C[i][j] = A[i][3]; else if (B[i][j] > 1) A[i][j] = 1;
}
