// The source is not charged for work that it does not do.
// RUN: %clang %s --target=x86_64-linux-gnu -march=znver4 -S -o %t.s -g -Rpass{,-missed}=polly-forward 2>&1 | FileCheck %s

// A new maximum is soon rare, so its branch is predicted.
void record(int n, int m, const float *a, const float *b, float *y) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      float v = a[i * m + j] / (b[i * m + j] + 2);
      if (v > y[i]) y[i] = v;
    }
}

// A test of the data alone is not.
void threshold(int n, int m, const float *a, const float *b, float *y) {
  // CHECK: :[[@LINE+1]]:{{.*}} optimised
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      float v = a[i * m + j] / (b[i * m + j] + 2);
      if (v > 1) y[i] = v;
    }
}

// No unsigned value is under zero. LLVM deletes the loop over k, and vectorises the one around it.
void empty_loop(int n, int m, int p, const unsigned *a, const unsigned *x, unsigned *c) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      unsigned s = 0;
      for (int k = 0; k < p; k++) s = a[i * p + k] < s ? a[i * p + k] : s;
      c[i * m + j] = s + x[j];
    }
}

// Only one of the two runs, so fusing them would spare no traffic.
void versions(int n, int m, int p, const unsigned *x, unsigned *c) {
  // CHECK-NOT: fused
  if (p > 0)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++) c[i * m + j] = x[j] + 1;
  else
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++) c[i * m + j] = x[j] * 3;
}
