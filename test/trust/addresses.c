// RUN: bash %S/twin.sh %t %clang %s
// An access touches the bytes that the model says, and arrays that it keeps apart do not meet.
#include "twin.h"

typedef int __attribute__((aligned(1), may_alias)) Int;
typedef long __attribute__((aligned(1), may_alias)) Long;
typedef short __attribute__((may_alias)) Short;
struct __attribute__((packed)) Packed { char c; int v; };

KERNEL(packed, Optimised, SMALL,
  struct Packed (*T)[20] = hide(A);
  COLUMNS ROWS T[i + 1][j].v += T[i][j].v / 4 + T[i][j + 1].c;)
KERNEL(byte_steps, Optimised, SMALL,
  char *p = hide(A);
  COLUMNS ROWS *(Int *)(p + 256 * i + 3 * j + a) ^= B[i][j] * 0x1010101;)
KERNEL(byte_stride, NonAffineAccess, CASES({9, 48, 0}, {9, 50, 1}, {9, 3, 0}),
  char *p = hide(A);
  COLUMNS ROWS *(Int *)(p + a * i + 4 * j + b) ^= B[i][j] * 0x1010101;)
KERNEL(three_widths, Optimised, SMALL,
  COLUMNS ROWS { A[i + 1][j] += ((Short *)A[i])[2 * j + 3]; *(Long *)&B[i][j] += A[i][j]; })
KERNEL(two_widths_in_rows, NeverValid, CASES({9, 20, 0}, {9, 9, 0}),
  int *p = hide(A);
  COLUMNS ROWS p[(i + 1) * a + j] ^= *(Long *)&p[i * a + j] >> 30;)

KERNEL(rows_overlap, Optimised, CASES({9, 20, 0}, {9, -20, 0}, {9, 0, 0}, {9, 3, 0}),
  int *p = hide(A[32]);
  COLUMNS ROWS p[i * a + j] ^= p[i * a + j - a] + 1;)
KERNEL(negative_sizes, Optimised, CASES({5, 6, 6}, {5, -6, -6}, {5, 2, 6}, {5, 6, 2}, {5, 0, 6}),
  int *p = hide(A[32]);
  COLUMNS ROWS for (long k = 0; k < n; k++) p[(k * a + i) * b + j] ^= p[(k * a + i) * b + j + 1] + k;)
KERNEL(leaves_fixed_row, Optimised, CASES({9, 0, 0}, {9, 58, 0}, {9, -3, 0}),
  int *p = hide(A[2]);
  COLUMNS ROWS p[R * i + j + a] += p[R * i + R + j];)

// Delinearisation drops these offsets, or their clamp.
KERNEL(rounded_offset, NonAffineAccess, CASES({3, 23, 0}, {3, 11, 0}),
  int *p = hide(A);
  COLUMNS ROWS p[i * a + (a & ~3L) + j] += B[i][j];)
KERNEL(least_offset, NonAffineAccess, CASES({3, 22, 0}),
  int *p = hide(A);
  COLUMNS ROWS p[i * a + 2 * (a < 5 ? a : 5) + j] += B[i][j];)
KERNEL(clamped_offset, NonAffineAccess, CASES({9, 12, 0}),
  int *p = hide(A[20]);
  COLUMNS for (long i = 1; i < n; i++) p[i * a + j] += p[(-a > 0 ? -a : 0) + j];)

KERNEL(moved_bytes, UnsupportedCode, SMALL,
  COLUMNS ROWS {
    int v = B[i][j];
    A[i][j + 1] = v;
    memmove(&A[i][j], &A[i][j + 1], 12);
    B[i][j] = v + 1;
  })
// The store of a byte keeps the two loads of the pointer apart.
KERNEL(moved_by_two_names, UnsupportedCode, SMALL,
  int (*rows)[R] = A, (**name)[R] = hide(&rows);
  char *bytes = hide(x);
  COLUMNS ROWS {
    int v = B[i][j], *from = &(*name)[i][j + 1];
    *from = v;
    bytes[i] = v;
    memmove(&(*name)[i][j], from, 12);
    B[i][j] = v + 1;
  })
KERNEL(filled_bytes, Optimised, SMALL,
  COLUMNS ROWS { memset((char *)A[i] + j, B[i][j], n - 1 - i); B[i][j] ^= A[i][j]; })
KERNEL(length_from_data, UnsupportedCode, SMALL,
  COLUMNS ROWS { char *p = (char *)A[i]; p[j + 20] = 7; memset(p + j, 1, B[i][j] & 3); })
KERNEL(rows_and_bytes, NonAffineAccess, CASES({9, 50, 0}),
  int *p = hide(A);
  COLUMNS ROWS { B[i][j] ^= p[i * a + j]; memset(p + 5, i + j, 12); })

KERNEL(overlap, Optimised, CASES({9, 20, 0}, {9, 8, 0}, {9, 9, 0}, {9, -8, 0}, {9, -9, 0}, {9, 0, 0}),
  int *p = hide(A[1]), *q = hide(A[1] + a);
  COLUMNS ROWS p[i] ^= q[j] + 1;)
// The store that never runs takes the range of p around the address space.
KERNEL(range_wraps, Optimised, CASES({9, 0, 100}, {9, -(1L << 50), 1}),
  int *p = hide(A), *q = hide(A[0] + b);
  COLUMNS ROWS { p[i] ^= q[j] + 1; if (B[i][j] > 100) p[a + i] = 0; })

// restrict holds for one call, not across the columns.
static inline void add_column(int *restrict to, const int *restrict from, long n) { ROWS to[R * i] += from[R * i]; }
KERNEL(inlined_restrict, Optimised, CASES({9, 20 * R, 0}, {9, 1, 0}, {9, -1, 0}),
  int *from = hide(A[1]), *to = hide(A[1] + a);
  COLUMNS add_column(to + j, from + j, n);)
// The new code's own scopes hold for one run, and the arrays change places between runs.
KERNEL(swapped_arrays, Optimised, SMALL,
  int (*volatile sides[2])[R] = {A, B};
  for (int step = 0; step < 3; step++) {
    int (*to)[R] = sides[step & 1], (*from)[R] = sides[~step & 1];
    COLUMNS ROWS to[i][j] += from[i + 1][j];
  })

// A guarded load may run early only if it is inside an object that exists.
int table[R][R];
extern int absent[R][R] __attribute__((weak));
KERNEL(outside_object, Optimised, CASES({9, 0, 20}, {9, 1L << 30, 100}),
  ROWS for (long j = 1; j < n; j++) A[i][j] = B[i][j] > b ? A[i][j - 1] + table[i + a][j] : A[i][j - 1] / 2;)
KERNEL(absent_object, Optimised, CASES({9, 0, 100}),
  ROWS for (long j = 1; j < n; j++) A[i][j] = B[i][j] > b ? A[i][j - 1] + absent[i][j] : A[i][j - 1] / 2;)
