// A mask cannot be made before the call that yields its condition.
// RUN: %clang %s -O2 --target=x86_64-linux-gnu -march=znver4 -mllvm -polly-process-unprofitable \
// RUN:   -fverify-intermediate-code -S -o %t.s -Rpass=polly-forward 2>&1 | grep 'nest optimised'
struct Cleanup {
  ~Cleanup();
};
bool ask();

void choose(double *c) {
  Cleanup last;
  bool squares = ask();
#pragma nounroll
  for (int j = 0; j < 32; j++) c[j] = squares ? c[j] * c[j] : c[j] + 3;
}
