// Frame of the classic kernels. The selection of algorithms is that of PolyBench/C.
// The code and the sizes are not, so the figures are not comparable with its own.
//
// Each is built in two forms: with run-time sizes behind a call, or with -DFIXED,
// with constant sizes inlined into its caller.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef SHRINK
#define SHRINK 1
#endif
#ifndef GROW
#define GROW 1
#endif
#define SCALED(size) ((size) * GROW / SHRINK)

#ifdef FIXED
#define KERNEL static inline __attribute__((always_inline)) void
#define DIM(variable, constant) constant
#define SIZE(constant) (constant)
#else
#define KERNEL __attribute__((noinline)) void
#define DIM(variable, constant) variable
#define SIZE(constant) ({ volatile int hidden = (constant); (int)hidden; })
#endif

static uint64_t hash = 0xcbf29ce484222325ull;
static double started, elapsed;

static double now(void) {
  struct timespec t;
  clock_gettime(getenv("KERNEL_CPU_TIME") ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &t);
  return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

// Values in (0, 1]. A nonzero `order` makes a square matrix symmetric and
// diagonally dominant, so that it can be factorised.
__attribute__((noinline)) static void fill(double *data, long count, long order) {
  static uint32_t seed = 1;
  for (long x = 0; x < count; x++) {
    seed = seed * 1664525u + 1013904223u;
    long row = order ? x / order : 0, column = order ? x % order : 1;
    data[x] = row > column ? data[column * order + row]
                           : (1 + (seed >> 22)) / 1024.0 + (row == column ? order : 0);
  }
}

__attribute__((noinline)) static void digest(const void *data, size_t bytes) {
  for (const unsigned char *byte = (const unsigned char *)data; bytes--; byte++)
    hash = (hash ^ *byte) * 0x100000001b3ull;
}

#define ARRAY(name, count) double *name = (double *)malloc(sizeof(double) * (count)); fill(name, count, 0)
#define DOMINANT(name, n) double *name = (double *)malloc(sizeof(double) * (n) * (n)); fill(name, (n) * (n), n)
#define FLOATS(name, count)                                                    \
  float *name = (float *)malloc(sizeof *name * (count));                                \
  for (long at = 0; at < (count); at++) name[at] = at * 313 % 251 / 251.0f
#define RESULT(name, count) digest(name, sizeof *name * (count))
// The clock is read around each call, which keeps the repeats out of the nest.
#define TIME(repeats, call)                                                    \
  elapsed = 0;                                                                 \
  for (int repeat = 0; repeat < (repeats); repeat++)                           \
    started = now(), call, elapsed += now() - started
#define FINISH() return printf("checksum %016llx\nseconds %.9f\n", (unsigned long long)hash, elapsed) < 0
