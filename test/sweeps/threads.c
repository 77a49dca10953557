// Threads share each step of a time tile, and cost no nest what it gains on one thread.
// RUN: %same %s -DLARGE -march=native -mllvm -polly-parallel -lgomp | grep 'nest optimised' | FileCheck %s
// RUN: for count in 1 3 7; do env OMP_NUM_THREADS=$count %t | diff - %t.expected || exit; done
// RUN: %same %s -mllvm -polly-parallel %force -mllvm -polly-forward-sweep-tile=3 -lgomp | grep 'run in parallel.*tiled in time'
// RUN: rm -rf %t.plans && mkdir %t.plans
// RUN: %clang %s -DLARGE -mllvm -polly-parallel -g -c -o %t.o -mllvm -polly-forward-export-plan=%t.plans
// RUN: grep '/128)' %t.plans/*.two_buffers.*
// RUN: not grep '/256)' %t.plans/*.in_place.*
// RUN: grep '/4)' %t.plans/*.sets_errno.*
#include "check.h"

// Rows of run-time length, so that the grid may be large.
#define GRIDS T(*a)[m + 1] = (void *)A, (*b)[m + 1] = (void *)B
#define STEPS for (int t = 0; t < m % 47; t++)
#define INTERIOR for (int i = 1; i < n - 1; i++) for (int j = 1; j < m; j++)
#define AROUND(a) ((a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]) / 4)

KERNEL(two_buffers) {
  GRIDS;
  // CHECK: :[[@LINE+1]]:{{.*}} run in parallel{{.*}} tiled in time
  STEPS {
    INTERIOR b[i][j] = AROUND(a);
    INTERIOR a[i][j] = AROUND(b);
  }
}

// Each row waits for the one before.
KERNEL(in_place) {
  GRIDS;
  // CHECK: :[[@LINE+1]]:{{.*}} jammed{{.*}} as a wavefront{{.*}} tiled in time
  STEPS INTERIOR a[i][j] = AROUND(a);
}

KERNEL(line) {
  T *u = A[0], *v = B[0];
  // CHECK: :[[@LINE+1]]:{{.*}} tiled in time
  STEPS {
    for (int i = 1; i < n; i++) v[i] = (u[i - 1] + u[i + 1]) / 2;
    for (int i = 1; i < n; i++) u[i] = (v[i - 1] + v[i + 1]) / 2;
  }
}

// Only the caller's thread may do that, so the strips stay narrow.
KERNEL(sets_errno) {
  GRIDS;
  STEPS {
    INTERIOR b[i][j] = __builtin_sqrt(AROUND(a));
    INTERIOR a[i][j] = AROUND(b);
  }
}
