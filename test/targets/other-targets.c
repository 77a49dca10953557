// The same nests are optimised for other targets. `./run cross` executes the tests for AArch64.
// RUN: for target in aarch64-linux-gnu arm64-apple-macos powerpc64le-linux-gnu riscv64-linux-gnu \
// RUN:     x86_64-pc-windows-msvc; do \
// RUN:   %verdict --verdict=Optimised %s -c --target=$target || exit; done
void product(int n, double (*restrict a)[512], double (*restrict b)[512], double (*restrict c)[512]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++) sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}
