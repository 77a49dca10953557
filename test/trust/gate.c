// RUN: bash %S/twin.sh %t %clang %s
// Each nest has one thing that the gate does not list, except the first two.
#include "twin.h"
#include <alloca.h>

KERNEL(listed, Optimised, SMALL, COLUMNS ROWS A[i][j] += __builtin_popcount(B[i][j]);)
KERNEL(marker, Optimised, SMALL,
  COLUMNS ROWS { if (i > a) { __builtin_assume(a < 20); A[i][j]++; } B[i][j]++; })

KERNEL(volatile_load, VolatileOrAtomic, SMALL, COLUMNS ROWS A[i][j] += *(volatile int *)&B[i][j];)
KERNEL(atomic_load, VolatileOrAtomic, SMALL, COLUMNS ROWS A[i][j] += __atomic_load_n(&B[i][j], __ATOMIC_RELAXED);)
KERNEL(assembly, OpaqueCall, SMALL, COLUMNS ROWS { int v = B[i][j]; __asm__("" : "+r"(v)); A[i][j] += v; })
KERNEL(prefetch, OpaqueCall, SMALL, COLUMNS ROWS { __builtin_prefetch(B[i + 1]); A[i][j] += B[i][j]; })
// Polly skips this intrinsic, and so would lose its result.
KERNEL(annotation, OpaqueCall, SMALL, COLUMNS ROWS A[i][j] += __builtin_annotation(B[i][j], "note");)
__attribute__((const, convergent, noinline)) static int together(int v) { return v / 3; }
KERNEL(convergent, OpaqueCall, SMALL, COLUMNS ROWS A[i][j] += together(B[i][j]);)
KERNEL(allocation, UnsupportedCode, SMALL,
  COLUMNS ROWS { char *p = alloca(B[i][j]); memset(p, 1, B[i][j]); A[i][j] += p[B[i][j] / 2]; })
KERNEL(address_space, UnsupportedCode, SMALL,
  __attribute__((address_space(1))) int *far = (__attribute__((address_space(1))) int *)(uintptr_t)hide(B);
  COLUMNS ROWS A[i][j] += far[R * i + j];)
