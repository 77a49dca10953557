// Where a nest is most of its function, small sizes and a failed check run a copy of the function
// as it was written. Not if it has had an effect by then, or would not mean the same there.
// DEFINE: %{on} = %s -mllvm -polly-forward-break-even=true
// RUN: %same %{on} | grep -c 'nest optimised.*interchanged' | grep -x 10
// RUN: %same %{on} -march=native -flto -fuse-ld=lld > /dev/null
// RUN: %same %{on} -fsanitize=address,undefined -fno-sanitize=pointer-overflow > /dev/null
// RUN: %clang %{on} -g -S -emit-llvm -o - | opt -passes=verify -S | grep '^define' > %t.ll
// RUN: grep -o '@[a-z_]*\.original' %t.ll | sort | xargs \
// RUN:   | grep -x '@from_members.original @in_a_loop.original @with_result.original'
// RUN: %clang %{on} -S -emit-llvm -o %t.whole.ll
// RUN: llvm-extract %t.whole.ll -func=with_result.polly -S | grep 'call.*@with_result.original'
// RUN: llvm-extract %t.whole.ll -func=two_nests -S | grep 'tail call void @two_nests.polly('
// RUN: llvm-extract %t.whole.ll -rfunc='(after_a_store|two_nests).polly.*' -S | not grep 'call.*original'
// RUN: llvm-extract %t.whole.ll -func=in_a_loop.polly -S | grep -c 'call.*original' | grep -x 1

// The copy becomes the very instructions that the function would be without the plugin.
// DEFINE: %{body} = sed -nE '/^walk(\.original)?:/,/^.Lfunc_end/{/^\s/{s/#.*//;s/LBB[0-9]+//;p}}'
// RUN: clang -O3 -S %S/Inputs/walk.c -o - | %{body} > %t.plain
// RUN: %clang -mllvm -polly-forward-break-even=true -S %S/Inputs/walk.c -o - | sed -n '/^walk\.original:/,$p' | %{body} > %t.copy
// RUN: test -s %t.copy && diff %t.plain %t.copy

// A profiler sees one entry, and a second pass through the plugin finds no nest of the first.
// RUN: %clang %{on} -finstrument-functions-after-inlining -S -o - | sed -n '/^with_result\./,/^.Lfunc_end/p' > %t.s
// RUN: grep 'with_result.original:' %t.s && not grep cyg_profile %t.s
// RUN: %clang -mllvm -polly-forward-break-even=true -fno-unroll-loops -c -emit-llvm %S/Inputs/twice.c -DFIRST -o %t.1.bc
// RUN: clang -O3 -Xclang -disable-llvm-passes -c -emit-llvm %S/Inputs/twice.c -o %t.2.bc
// RUN: llvm-link %t.1.bc %t.2.bc -o %t.bc
// RUN: %clang -mllvm -polly-forward-break-even=true %t.bc -o %t && %t
// RUN: %clang %s -mllvm -polly-forward-break-even -S -emit-llvm -o - | grep "^define.*\.original(.* align 64"
#include <stdio.h>

#define COLUMNS(n, m)                                                          \
  for (int j = 0; j < m; j++)                                                  \
    for (int i = 0; i < n; i++) total[j] = total[j] / 2 + a[i * m + j];
#define APART __attribute__((noinline))

APART double with_result(int n, int m, const double *a, double *total) {
  COLUMNS(n, m)
  return total[0];
}

struct Shape {
  int n, m, unused[8];
};
APART void from_members(const struct Shape *shape, const double *a, double *total) {
  const int n = shape->n, m = shape->m;
  COLUMNS(n, m)
}

static volatile int calls;
APART void after_a_store(int n, int m, const double *a, double *total) {
  calls++;
  COLUMNS(n, m)
}

APART void in_a_loop(int n, int m, const double *a, double *total) {
  do {
    COLUMNS(n, m)
  } while (calls < 0);
}

APART __attribute__((pure)) int halved(int n) { return n / 2 + calls * 0; }
APART void after_a_call(int n, int m, const double *a, double *total) {
  n = halved(2 * n);
  COLUMNS(n, m)
}

APART void two_nests(int n, int m, const double *a, double *total) {
  COLUMNS(n, 3 * n / 4)
  calls++;
  COLUMNS(m, m)
}

APART void by_value(struct Shape shape, const double *a, double *total) { COLUMNS(shape.n, shape.m) }

APART void variadic(int n, int m, const double *a, double *total, ...) { COLUMNS(n, m) }

APART void *asks_for_its_caller(int n, int m, const double *a, double *total) {
  COLUMNS(n, m)
  return __builtin_return_address(0);
}

__attribute__((optnone)) int main(void) {
  static double a[70 * 70], apart[70];
  for (int size = 0; size <= 64; size += 1 + size)
    for (int overlap = 0; overlap < 2; overlap++) {
      for (int i = 0; i < 70 * 70; i++) a[i] = 1.0 / (1 + i % 13);
      double *total = overlap ? a + 3 : apart;
      struct Shape shape = {size, size};
      double sum = with_result(size, size, a, total);
      from_members(&shape, a, total);
      after_a_store(size, size, a, total);
      in_a_loop(size, size, a, total);
      after_a_call(size, size, a, total);
      two_nests(size / 16, size, a, total);
      by_value(shape, a, total);
      variadic(size, size, a, total, 1.0);
      asks_for_its_caller(size, size, a, total);
      for (int j = 0; j < size; j++) sum = sum / 2 + total[j];
      printf("%d %a\n", calls, sum);
    }
}
