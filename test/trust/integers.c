// RUN: bash %S/twin.sh %t %clang %s
// The model computes with unbounded signed integers. The source wraps, truncates and compares
// without sign.
#include "twin.h"

KERNEL(unsigned_test, Optimised, CASES({9, 5, 8}, {9, -3, 4}, {9, 2, -1}, {9, -4, -2}),
  COLUMNS ROWS if ((unsigned)(i + a) < (unsigned)b) A[i][j] += B[i][j];)
KERNEL(truncated_test, Optimised, CASES({9, 3, 0}, {9, 257, 0}, {9, 250, 0}, {9, 120, 0}),
  COLUMNS ROWS if ((signed char)(a + i) < 5) A[i][j] += B[i][j];)
KERNEL(wrapping_subscript, Optimised, CASES({9, 5, 0}, {9, 252, 0}, {9, 124, 0}),
  int *p = hide(A);
  COLUMNS ROWS p[(uint8_t)(i + a)] += B[i][j];)
KERNEL(few_bits, Optimised, CASES({9, 5, 0}, {9, -3, 0}, {9, 30, 0}),
  COLUMNS ROWS A[(unsigned _BitInt(5))(i + a)][j] += B[i][j] + (_BitInt(3))i;)
KERNEL(byte_switch, Optimised, CASES({9, 5, 0}, {9, -3, 0}, {9, 250, 0}, {9, 125, 0}),
  COLUMNS ROWS switch ((uint8_t)(i + a)) {
    case 255: case 1: A[i][j]++;
    case 128: B[i][j] += 2; break;
    default: x[j] += A[i][j];
  })
KERNEL(negative_divisor, Optimised, CASES({9, 3, 0}, {9, -7, 0}),
  COLUMNS ROWS A[(i + a) / -3 + 20][j] += B[i][j];)
KERNEL(guarded_divisor, Optimised, CASES({9, 6, 2}, {9, 5, 0}),
  COLUMNS ROWS if (b) A[i + (unsigned long)a / b][j] += B[i][j]; else A[i][j]--;)
KERNEL(guarded_overflow, Optimised, CASES({9, 6, 2}, {9, LONG_MIN, -1}, {9, 5, 0}),
  COLUMNS ROWS if (b > 0) A[i + a / b][j] += B[i][j]; else A[i][j]--;)

// A loop that ends only because something wraps has no end in the model.
KERNEL(ring, Optimised, CASES({9, 3, 20}, {9, 100, 5}, {9, 250, 10}),
  int *p = hide(A);
  COLUMNS { long k = 0; for (uint8_t at = a; at != (uint8_t)b; at++, k++) if (k > 2) p[k] += B[0][j]; })
KERNEL(byte_bound, Optimised, CASES({5, 0, 0}),
  long k = 0;
  COLUMNS { k = 0; for (unsigned at = 98; at <= (uint8_t)(j - 127); at++, k++) A[0][k] += B[0][j] + 1; }
  return k;)
KERNEL(byte_distance, Optimised, CASES({5, 30, 3}, {5, 3, 30}),
  COLUMNS for (int i = 0; i <= (uint8_t)(a - b); i++) A[0][i] += B[0][j] + 1;)
// Polly cannot list the defined cases of the whole nest, so only a part of it is optimised.
KERNEL(many_wraps, Optimised, CASES({5, 30, 3}, {5, 3, 30}),
  long c = x[0], d = x[1], e = x[2];
  hide(0);
  COLUMNS for (int i = 0; i <= (uint8_t)(a - b); i++) {
    A[0][i] += B[0][j] + 1;
    if (i > c) A[9][(uint8_t)(d + c)]++;
    if (i < d) B[9][(uint8_t)(e + c)] += i;
  })

// The counter has nsw, but its distance from the start overflows.
KERNEL(whole_range, Optimised, CASES({9, -100, 20}, {9, -100, 100}),
  int (*T)[16] = hide(A);
  COLUMNS {
    long k = 0;
    for (signed char c = -100; c < (signed char)b; c++, k++) if (c > a + j) T[k][j] += (signed char)k;
  })

KERNEL(sentinel, Optimised, CASES({9, 4, 2}, {9, LONG_MAX, LONG_MIN}, {9, LONG_MIN, LONG_MAX}),
  COLUMNS ROWS if (i <= a && j > b) A[i][j] += B[i][j];)
// The new bound is 1024 * a.
KERNEL(scaled_bound, Optimised, CASES({9, 0, 0}, {9, 1L << 53, 0}, {9, -(3L << 52), 0}),
  COLUMNS ROWS if ((i + b) / 1024 >= a) A[i][j] += B[i][j];)
KERNEL(wide_counter, Optimised, CASES({9, 0, 0}),
  const __int128 from = (__int128)1 << 70;
  COLUMNS for (__int128 i = from; i < from + n; i++) A[(long)i][j] += i >> 68;)
KERNEL(wide_parameter, UnsupportedCode, CASES({9, 0, 4}, {9, 1, 4}, {9, -1, 4}),
  __int128 *limit = hide(x);
  memcpy(limit, &(__int128){a * ((__int128)1 << 64) + b}, sizeof *limit);
  __int128 last = *(__int128 *)hide(limit);
  COLUMNS ROWS if (i < last) A[i][j] += B[i][j];)

KERNEL(assumed_unsigned, Optimised, CASES({9, 3, 20}, {9, -5, -1}),
  __builtin_assume((unsigned long)a < (unsigned long)b);
  hide(0);
  COLUMNS ROWS { if (i > a) A[i][j] += B[i][j]; if (i < b) B[i][j]++; })
KERNEL(assumed_wrap, Optimised, CASES({9, 3, 0}, {9, INT_MAX, 0}),
  int c = a;
  __builtin_assume((int)(c + 5u) < 100);
  hide(0);
  COLUMNS for (int i = 0; i < n; i++) if (i + 200 > c) A[i][j] += B[i][j];)
