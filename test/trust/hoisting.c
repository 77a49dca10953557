// RUN: bash %S/twin.sh %t %clang %s
// Hoisted loads run before the check. Each r here is null unless the source reads it.
#include "twin.h"

typedef int Aligned __attribute__((vector_size(16), may_alias));
typedef Aligned Unaligned __attribute__((aligned(4)));

KERNEL(unused_pointer, Optimised, CASES({9, 3, 0}, {9, 20, 0}, {0, -1, 0}),
  int *r = hide(a < n - 1 ? x : 0);
  COLUMNS ROWS { if (i > a) A[i + *r][j]++; B[i][j]++; })
KERNEL(overwritten_bound, Optimised, CASES({9, 20, 0}, {9, 0, 0}, {9, -4, 0}),
  int *p = hide(x + 8);
  COLUMNS { for (long i = 0; i < *p; i++) A[i][j]++; p[a + j] = 2; })

// Polly skips a hoisted load where its model fails, and takes zero for it.
KERNEL(overwritten_guard, MovingBase, CASES({9, 5, 0}, {9, 0, 0}),
  long *r = hide(0);
  COLUMNS ROWS { if (x[0] == 0) A[i + *r][j]++; x[a + j] = 7; A[i][j]++; })
KERNEL(wrapped_guard, MovingBase, CASES({9, 3, 0}, {9, 200, 0}),
  int *flags = hide(x);
  long *r = hide(0);
  COLUMNS ROWS { if (i > b && flags[(uint8_t)a] == 0) A[i + *r][j]++; A[i][j]++; })
// Polly forgets a guard on a value that the same statement loads.
KERNEL(own_guard, MovingBase, CASES({9, 1, 0}, {9, 0, 0}),
  long values[] = {0, 3}, *p = hide(values), *r = hide(a ? values + 1 : 0);
  COLUMNS ROWS if (i < a || *p > 0) A[i + *p][j] += B[i + *r][j];)

// Loads of one address become one, though only some of them run.
KERNEL(two_alignments, Optimised, CASES({9, 0, 4}, {9, 1, 4}),
  Aligned *p = (Aligned *)(x + a);
  for (long j = 0; j < 9; j++) ROWS {
    if (i < b) ((Aligned *)A[i])[j] -= *(Unaligned *)p;
    if (i > 20 * a) for (int k = 0; k < x[40]; k++) ((Aligned *)A[i + k])[j] += *p;
  })
KERNEL(two_ranges, Optimised, CASES({9, 4, 1}, {9, 100, 7}),
  union { _Bool flag; signed char count; } value = {.count = b}, *u = hide(&value);
  COLUMNS ROWS {
    if (i > a) A[i + u->flag][j] += 3;
    if (i < a) { A[i][j]++; if (u->count > 3) B[i][j]++; }
  })
KERNEL(unused_range, Optimised, CASES({9, 1, 1}, {9, 0, 7}, {9, 0, 255}),
  static struct { _Bool present; union { _Bool flag; char byte; }; } s;
  s.present = a, s.byte = b, hide(&s);
  COLUMNS ROWS { if (s.present) for (int k = 0; k <= s.flag; k++) A[i + k][j]++; B[i][j]++; })
