// RUN: %same %s -mllvm -polly-forward-lift=false | FileCheck %s
// RUN: %same %s -mllvm -polly-forward-max-divisions=5 | FileCheck %s --check-prefix=RAISED
// RUN: %same %s -mllvm -polly-forward-max-accesses=1 | grep 'exceeds -polly-forward-max-accesses=1'
// RUN: %same %s -mllvm -polly-forward-max-blocks=1 | grep 'exceeds -polly-forward-max-blocks=1'
// RUN: %same %s -mllvm -polly-forward-max-depth=1 | grep 'exceeds -polly-forward-max-depth=1'
// RUN: %same %s -mllvm -polly-forward-max-instructions=5 | grep 'exceeds -polly-forward-max-instructions=5'
// RUN: %same %s -mllvm -polly-forward-max-scops=0 | grep 'exceeds -polly-forward-max-scops=0'
// RUN: %same %s -mllvm -polly-forward-max-effort=0 | grep 'exceeds -polly-forward-max-effort=0'
// RUN: %same %s -mllvm -polly-forward-max-ops=1 | grep 'would exceed -polly-forward-max-ops'
// RUN: for ops in 3 10 30 100 300 1000 3000; do %same %force %s -mllvm -polly-forward-max-ops=$ops > /dev/null || exit; done
#include "check.h"

KERNEL(many_divisions) {
  // CHECK: :[[@LINE+2]]:{{.*}} it is too large; 5 exceeds -polly-forward-max-divisions=4
  // RAISED-NOT: max-divisions
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) A[j / 3][j / 5] += B[j / 7][j / 9] + x[j / 11] + i;
}

KERNEL(ordinary) {
  for (int i = 0; i < n; i++) {
    T scale = x[i] * 2;
    for (int j = 0; j < m; j++) {
      T sum = 0;
      for (int k = 0; k < n; k++) sum += scale * A[i][k] * B[k][j];
      C[i][j] += sum;
    }
  }
}
