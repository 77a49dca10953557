// A plan must not lose whichever way a branch on data goes, unless its weights tell.
// DEFINE: %{remarks} = %clang %s --target=x86_64-linux-gnu -march=x86-64-v3 -S -o /dev/null -g \
// DEFINE:   -Rpass{,-missed}=polly-forward -mllvm -polly-forward-print-prices
// RUN: %{remarks} '-DODDS(x)=(x)' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: %{remarks} '-DODDS(x)=__builtin_expect(x,0)' 2>&1 | FileCheck %s --check-prefixes=KNOWN -DWIDTH=1
// RUN: %{remarks} '-DODDS(x)=__builtin_expect(x,1)' 2>&1 | FileCheck %s --check-prefixes=KNOWN -DWIDTH=4

// Vectors along j would divide for every element. The source may hardly ever do so.
void quotients(int n, int p, const double *restrict a, const double *restrict b, double *restrict c) {
  // UNKNOWN: quotients: gain {{[1-9].*}} cheap arms 0.
  // UNKNOWN: :[[@LINE+3]]:{{.*}} no other form is estimated to be faster
  // KNOWN: plan: {{.*}} of width [[WIDTH]],
  // KNOWN: :[[@LINE+1]]:{{.*}} optimised: {{.*}}interchanged
  for (int j = 0; j < n; j++) {
    double s = 1;
    for (int k = 0; k < p; k++)
      if (ODDS(a[k] != 0)) s = (b[k * n + j] / s) / (s / a[k] + 1) / (s + 2);
    c[j] = s;
  }
}
