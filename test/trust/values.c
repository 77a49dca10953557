// RUN: bash %S/twin.sh %t %clang %s
// Scalars, calls and errno are what the source makes them, in the nest and after it.
#include "twin.h"
#include <math.h>

KERNEL(last_value, Optimised, SMALL,
  long s = -1, t = 4;
  COLUMNS ROWS { if (i + a < j) s = A[i][j]++; t = i * j + b; }
  return s + 100 * t;)
KERNEL(last_match, Optimised, SMALL,
  int s = -1;
  COLUMNS ROWS { if (B[i][j] > 20) s = A[i][j]; A[i][j]++; }
  return s;)
KERNEL(next_bound, Optimised, SMALL,
  long k = 0;
  COLUMNS for (k = 0; k < n && k != a + j; k += 2) A[k][j]++;
  hide(0);
  COLUMNS for (long i = 0; i < k; i++) B[i][j] += k;
  return k;)
KERNEL(undefined_start, Optimised, SMALL,
  int s;
  COLUMNS { ROWS s = i ? s + B[i][j] : 1; x[j] = s; })
KERNEL(zero_trips, Optimised, SMALL,
  int *p = hide(a > 1 ? x : 0);
  COLUMNS { for (long i = 1; i < a; i++) A[i][j] += p[j]++; B[0][j]++; })
KERNEL(recomputed, Optimised, SMALL,
  COLUMNS ROWS A[i][j] += (i * i * i + (signed char)(j * 100)) / -3 + i * INT_MAX % 7;)
KERNEL(stored_back, Optimised, SMALL,
  COLUMNS ROWS { int v = A[i][j]; A[i + a][j] = B[i][j]; A[i][j] = v; A[j][i] += b; })

KERNEL(guarded_division, Optimised, SMALL,
  COLUMNS ROWS { int d = B[i][j] - 5; if (d) A[i][j] += 1000 / d; })
KERNEL(guarded_quotient, Optimised, CASES({9, 6, 2}, {9, 5, 0}),
  COLUMNS ROWS if (B[i][j] * b) A[i][j] += (unsigned long)(a + i) / b; else A[i][j]--;)
__attribute__((const, noinline)) static int ratio(int u, int v) { return u / v; }
KERNEL(guarded_call, Optimised, SMALL,
  COLUMNS ROWS { int d = B[i][j] - 5; if (d) A[i][j] += ratio(1000, d); })
// pure may read what the nest writes.
__attribute__((pure, noinline)) static int peek(const int *p) { return p[1]; }
KERNEL(reading_call, OpaqueCall, SMALL,
  COLUMNS ROWS A[i + 1][j] += peek(&A[i][j]);)

KERNEL(one_error, Optimised, SMALL,
  COLUMNS ROWS A[i][j] = fmodf(i, j - a) > 0;)
KERNEL(two_errors, OpaqueCall, SMALL,
  COLUMNS ROWS A[i][j] = (fmodf(1, i - a) > 0) + (expf(j == b ? 1000 : 1) > 3);)
KERNEL(unused_error, Optimised, SMALL,
  COLUMNS ROWS { float root = sqrtf(i - a); if (i > 5) A[i][j] = root; })
KERNEL(reads_errno, OpaqueCall, SMALL,
  int *error = hide(&errno);
  COLUMNS ROWS A[i][j] = (fmodf(i, j - a) > 0) + *error;)
