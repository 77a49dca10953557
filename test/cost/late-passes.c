// LLVM's last passes are spared what would take them long and gain nothing.
// DEFINE: %{on} = %s -mllvm -polly-forward-break-even=true
// RUN: %same %{on} -march=native | grep -c 'nest optimised' | grep -x 5
// RUN: %clang %{on} -S -emit-llvm -o %t.ll -Xclang -fdebug-pass-manager 2> %t.passes
// RUN: grep '^Skipping pass' %t.passes | sort | FileCheck %s --implicit-check-not=Skipping
// CHECK: Skipping pass: LoopLoadEliminationPass on product.polly
// CHECK: Skipping pass: SLPVectorizerPass on product.polly

// The back end does not see the counters of outer loops, but for those of the original.
// RUN: llvm-extract %t.ll -func=product.polly -S | FileCheck %s --check-prefix=HIDDEN
// RUN: llvm-extract %t.ll -func=product.original -S | not grep 'add i64 .*, 0$'
// HIDDEN: [[SAME:%.*]] = add i64 %{{.*}}, 0{{$}}
// HIDDEN-NEXT: freeze i64 [[SAME]]
#include <stdio.h>

#define KERNEL(name) __attribute__((noinline)) void name(int n, double a[n][n], double b[n][n], double c[n][n])
#define PRODUCT                                                                \
  for (int i = 0; i < n; i++)                                                  \
    for (int j = 0; j < n; j++)                                                \
      for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];

KERNEL(product) { PRODUCT }

// A plan in scalars may gain from them, and so may a loop that is left as it is, or inlined later.
KERNEL(recurrences) {
  for (int i = 0; i < n; i++)
    for (int j = 1; j < n; j++) c[i][j] = c[i][j - 1] / 2 + a[i][j];
}

KERNEL(then_a_search) {
  PRODUCT
  for (int i = 0; i < n && c[i][0] > 0; i++) c[i][0] = c[i][1] * 2;
}

KERNEL(then_a_call) {
  PRODUCT
  puts("done");
}

KERNEL(no_fold) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) {
        c[i][j] += a[i][k] * b[k][j];
        if (a[i][k] > b[j][k]) a[i][k] = b[j][k];
      }
}

int main(void) {
  enum { Most = 70 };
  static double a[Most * Most], b[Most * Most], c[Most * Most];
  for (volatile int n = 1; n <= Most; n += 23) {
    for (int x = 0; x < Most * Most; x++) a[x] = x % 7, b[x] = x % 5, c[x] = x % 3;
    product(n, (void *)a, (void *)b, (void *)c);
    recurrences(n, (void *)a, (void *)b, (void *)c);
    then_a_search(n, (void *)a, (void *)b, (void *)c);
    then_a_call(n, (void *)a, (void *)b, (void *)c);
    no_fold(n, (void *)a, (void *)b, (void *)c);
    double sum = 0;
    for (int x = 0; x < n * n; x++) sum += c[x] * (x % 11);
    printf("%a\n", sum);
  }
}
