// The break-even tests move to the function's entry: past the branches that make a load safe, and
// out of a loop whose first iteration has the largest sizes.
// DEFINE: %{on} = %s -mllvm -polly-forward-break-even=true
// RUN: %same %{on} | grep -c 'nest optimised' | grep -v -x 0
// RUN: %same %{on} -march=native -fsanitize=address > /dev/null
// RUN: %clang %{on} -S -emit-llvm -o - | opt -passes=verify -S | FileCheck %s
#include <assert.h>
#include <stdio.h>

#define APART __attribute__((noinline))
struct Shape {
  int n, m;
};

// CHECK-LABEL: define {{.*}} @behind_a_branch(
// CHECK: tail call {{.*}} @behind_a_branch.polly(i32 {{[^,]*}}%0, ptr {{[^,]*}}%1, ptr {{[^,]*}}%2, ptr {{[^,]*}}%3)
APART void behind_a_branch(int wanted, const struct Shape *shape, const double *a, double *total) {
  if (!wanted) return;
  const int n = shape->n, m = shape->m;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) total[j] = total[j] / 2 + a[i * m + j];
}

// CHECK-LABEL: define {{.*}} @asserted(
// CHECK: tail call {{.*}} @asserted.polly(i32 {{[^,]*}}%0, i32 {{[^,]*}}%1, i32 {{[^,]*}}%2, ptr {{[^,]*}}%3, ptr {{[^,]*}}%4)
APART void asserted(int n, int m, int width, const double *a, double *total) {
  for (int j = 0; j < m; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
      assert(j < width);
      sum = sum / 2 + a[i * width + j];
    }
    total[j] = sum;
  }
}

static volatile int calls;
APART void report(void) { calls++; }

// CHECK-LABEL: define {{.*}} @in_blocks(
// CHECK: tail call {{.*}} @in_blocks.polly(i32 {{[^,]*}}%0, i32 {{[^,]*}}%1, i32 {{[^,]*}}%2, ptr {{[^,]*}}%3, ptr {{[^,]*}}%4)
APART void in_blocks(int n, int m, int block, const double *a, double *total) {
  for (int first = 0; first < m; first += block) {
    int end = first + block < m ? first + block : m;
    for (int j = first; j < end; j++)
      for (int i = 0; i < n; i++) total[j] = total[j] / 2 + a[i * m + j];
    report();
  }
}

// Its first run is the smallest, and must not decide for the others.
// CHECK-LABEL: define {{.*}} @growing(
// CHECK-NOT: tail call {{.*}} @growing.
// CHECK: call {{.*}} @report()
APART void growing(int n, int m, const double *a, double *total) {
  for (int end = 1; end <= m; end++) {
    for (int j = 0; j < end; j++)
      for (int i = 0; i < n; i++) total[j] = total[j] / 2 + a[i * m + j];
    report();
  }
}

// The size is not there before the call.
// CHECK-LABEL: define {{.*}} @after_a_call(
// CHECK-NOT: load
// CHECK: call void %0(
APART void after_a_call(void (*fill)(struct Shape **), struct Shape **shape, const double *a, double *total) {
  fill(shape);
  const int n = (*shape)->n, m = (*shape)->m;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) total[j] = total[j] / 2 + a[i * m + j];
}

static struct Shape chosen;
static void choose(struct Shape **shape) { *shape = &chosen; }

__attribute__((optnone)) int main(void) {
  static double a[70 * 70], apart[70];
  for (int size = 0; size <= 64; size += 1 + size)
    for (int overlap = 0; overlap < 2; overlap++) {
      for (int i = 0; i < 70 * 70; i++) a[i] = 1.0 / (1 + i % 13);
      double *total = overlap ? a + 3 : apart, sum = 0;
      struct Shape *none = NULL;
      chosen = (struct Shape){size, size};
      asserted(size, size, 66, a, total);
      behind_a_branch(0, NULL, NULL, NULL);
      behind_a_branch(1, &chosen, a, total);
      in_blocks(size, size, 24, a, total);
      growing(size, size, a, total);
      after_a_call(choose, &none, a, total);
      for (int j = 0; j < size; j++) sum = sum / 2 + total[j];
      printf("%d %a\n", calls, sum);
    }
}
