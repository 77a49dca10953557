// A nest that the source or a profile calls cold is left alone.
// DEFINE: %{remarks} = %clang %s -c -o /dev/null -g -Rpass{,-missed}=polly-forward -fno-caret-diagnostics
// RUN: %{remarks} 2>&1 | FileCheck %s --check-prefixes=CHECK,GUESS
// RUN: %{remarks} %force 2>&1 | not grep 'it is cold'
// RUN: clang -O3 -ffp-contract=off -fprofile-generate %s -o %t && LLVM_PROFILE_FILE=%t.raw %t
// RUN: llvm-profdata merge %t.raw -o %t.profile
// RUN: %{remarks} -fprofile-use=%t.profile 2>&1 | FileCheck %s --check-prefix=PROFILE
#define COLUMN_SUMS                                                                                \
  for (int j = 0; j < n; j++)                                                                      \
    for (int i = 0; i < n; i++) sum[j] += a[i * n + j]
#define KERNEL(name) __attribute__((noinline)) void name(int n, const float *restrict a, float *restrict sum, int flag)

__attribute__((cold)) KERNEL(marked) {
  COLUMN_SUMS; // CHECK: :[[@LINE]]:{{.*}} it is cold
}

KERNEL(unlikely) {
  if (__builtin_expect(flag, 0))
    COLUMN_SUMS; // CHECK: :[[@LINE]]:{{.*}} it is cold
}

KERNEL(likely) {
  if (__builtin_expect(flag, 1))
    COLUMN_SUMS; // CHECK: :[[@LINE]]:{{.*}} optimised
}

KERNEL(after_a_long_wait) {
  while (__builtin_expect(*(volatile const float *)a < flag, 1)) {}
  COLUMN_SUMS; // CHECK: :[[@LINE]]:{{.*}} optimised
}

KERNEL(never_called) {
  // PROFILE: :[[@LINE+1]]:{{.*}} it is cold
  COLUMN_SUMS; // GUESS: :[[@LINE]]:{{.*}} optimised
}

KERNEL(called) {
  COLUMN_SUMS; // PROFILE: :[[@LINE]]:{{.*}} optimised
}

int main(int count, char **words) {
  static float a[200 * 200], sum[200];
  called(200 * count, a, sum, 0);
}
