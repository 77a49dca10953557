// RUN: %same %s -mllvm -polly-forward-sweep-tile=3 > %t.remarks
// RUN: FileCheck %s < %t.remarks
#include "check.h"

#define STEPS for (int t = 0; t < m / 2; t++)
#define INTERIOR for (int i = 1; i < n - 1; i++) for (int j = 1; j < m - 1; j++)
#define AROUND(a) ((a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]) / 4)

KERNEL(two_buffers) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time by 3 steps, skewed by 2
  STEPS {
    INTERIOR B[i][j] = AROUND(A);
    INTERIOR A[i][j] = AROUND(B);
  }
}

KERNEL(in_place) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time by 3 steps, skewed by 1
  STEPS INTERIOR A[i][j] = AROUND(A);
}

KERNEL(line) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time by 3 steps, skewed by 4
  STEPS {
    for (int i = 2; i < n; i++) x[i] = (A[0][i - 2] + A[0][i + 2]) / 2;
    for (int i = 2; i < n; i++) A[0][i] = (x[i - 1] + x[i + 1]) / 2;
  }
}

KERNEL(solid) {
  T(*u)[6][8] = (void *)A, (*v)[6][8] = (void *)B;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time by 3 steps
  STEPS {
    for (int i = 1; i < n; i++)
      for (int j = 1; j < m / 5; j++)
        for (int k = 0; k < m / 4; k++) v[i][j][k] = (u[i - 1][j][k] + u[i + 1][j - 1][k] + u[i][j + 1][k + 1]) / 3;
    for (int i = 1; i < n; i++)
      for (int j = 1; j < m / 5; j++)
        for (int k = 0; k < m / 4; k++) u[i][j][k] = (v[i - 1][j + 1][k] + v[i + 1][j][k]) / 2;
  }
}

KERNEL(reflecting) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time
  STEPS {
    INTERIOR B[i][j] = AROUND(A);
    for (int j = 0; j < m; j++) B[0][j] = B[1][j] + x[t];
    for (int j = 0; j < m; j++) B[n + 1][j] = -B[n][j];
    for (int i = 0; i < n; i++) B[i][0] = B[i][1];
    INTERIOR A[i][j] = AROUND(B);
  }
}

// The first row needs the last one of the same step.
KERNEL(periodic) {
  // CHECK: :[[@LINE+1]]:{{.*}} is not tiled in time: a dependence forbids it
  STEPS {
    INTERIOR B[i][j] = AROUND(A);
    for (int j = 0; j < m; j++) B[0][j] = -B[n][j] + B[n / 2][j];
    INTERIOR A[i][j] = AROUND(B);
  }
}

KERNEL(swapped) {
  T(*u)[R] = A, (*v)[R] = B;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time by 3 steps, skewed by 2
  STEPS {
    INTERIOR v[i][j] = AROUND(u);
    T(*old)[R] = u;
    u = v, v = old;
  }
  x[0] = u[1][1];
}

KERNEL(rotated) {
  T(*past)[R] = A, (*now)[R] = B, (*next)[R] = C;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time by 3 steps, skewed by 3
  STEPS {
    INTERIOR next[i][j] = AROUND(now) - past[i][j];
    T(*old)[R] = past;
    past = now, now = next, next = old;
  }
}

KERNEL(by_parity) {
  T(*u)[R / 2][R] = (void *)A;
  // CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} tiled in time by 3 steps, skewed by 2
  STEPS for (int i = 1; i < R / 2 - 1; i++) for (int j = 1; j < n; j++) u[(t + 1) % 2][i][j] = AROUND(u[t % 2]);
}
