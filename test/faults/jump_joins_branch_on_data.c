// A branch on data ends in a block that an unstructured jump also reaches. Polly's domain of that
// block has only the iterations that come through the branch.
// RUN: %same %s -O1 %force | FileCheck %s
// RUN: %same %s -O2 %force
// RUN: %same %s -O3 %force
// RUN: %same %s -O3
#include <stdio.h>

#define KERNEL(name, at)                                                                          \
  __attribute__((noinline)) void name(int n, int m, long s, long t, unsigned *restrict a,         \
                                      unsigned *restrict b, unsigned *restrict c) {               \
    for (int i = 0; i < n; i++)                                                                   \
      for (int j = 0; j < n; j++) {                                                               \
        if (j >= m) {                                                                             \
          c[at] += 7;                                                                             \
          if (i <= j) continue;                                                                   \
          a[at] += c[at];                                                                         \
        } else if (a[at] % 3 == 1)                                                                \
          c[at] += 6;                                                                             \
        b[at] += c[at] + 2;                                                                       \
      }                                                                                           \
  }                                                                                               \
  __attribute__((noinline)) void name##_turned(int n, int m, long s, long t, unsigned *restrict a, \
                                               unsigned *restrict b, unsigned *restrict c) {      \
    for (int i = 0; i < n; i++)                                                                   \
      for (int j = 0; j < n; j++) {                                                               \
        if (j < m) {                                                                              \
          a[at] += 8;                                                                             \
        } else {                                                                                  \
          c[at] += 7;                                                                             \
          if (i <= j) continue;                                                                   \
          if (a[at] % 3 == 1) c[at] += 6;                                                         \
        }                                                                                         \
        b[at] += c[at] + 2;                                                                       \
      }                                                                                           \
  }

// CHECK-DAG: :[[@LINE+1]]:1: remark: {{.*}}a jump joins the end of a branch on data
KERNEL(rows, i * 20 + j)
// CHECK-DAG: :[[@LINE+1]]:1: remark: {{.*}}left as it is
KERNEL(strides, i * s + j * t)

// Without the `continue`, the outer branch gives the block all its iterations.
__attribute__((noinline)) void structured(int n, int m, long s, long t, unsigned *restrict a,
                                          unsigned *restrict b, unsigned *restrict c) {
  // CHECK-DAG: :[[@LINE+1]]:3: remark: loop nest optimised: {{[^o]}}
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      if (j >= m)
        a[i * 20 + j] += 7;
      else if (a[i * 20 + j] % 3 == 1)
        c[i * 20 + j] += 6;
      b[i * 20 + j] += c[i * 20 + j] + 2;
    }
}

__attribute__((optnone)) int main(void) {
  __typeof__(rows) *kernels[] = {rows, rows_turned, strides, strides_turned, structured};
  static unsigned x[3][400];
  for (int each = 0; each < 5 * 9 * 7; each++) {
    for (int i = 0; i < 1200; i++) x[i / 400][i % 400] = i * 2654435761u >> 9;
    kernels[each / 63](each / 7 % 9, each % 7, 20, 1, x[0], x[1], x[2]);
    unsigned hash = 0;
    for (int i = 0; i < 1200; i++) hash = hash * 31 + x[i / 400][i % 400];
    printf("%d %u\n", each / 63, hash);
  }
}
