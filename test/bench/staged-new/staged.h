// Frame of these programs: one timed call, and a checksum of its results.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define KERNEL __attribute__((noinline))
#define SIZE(name, value) volatile int hidden_##name = value; const int name = hidden_##name

static uint64_t hash = 0xcbf29ce484222325ull;
static double elapsed;

static double now(void) {
  struct timespec t;
  clock_gettime(getenv("KERNEL_CPU_TIME") ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &t);
  return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

static int draw(int range) {
  static uint32_t seed = 1;
  seed = seed * 1664525u + 1013904223u;
  return (int)((seed >> 8) % (uint32_t)range);
}

static void digest(const void *data, size_t bytes) {
  for (size_t at = 0; at < bytes; at++) hash = (hash ^ ((const unsigned char *)data)[at]) * 0x100000001b3ull;
}

#define ARRAY(type, name, count, value)                                        \
  type *name = (type *)malloc(sizeof(type) * (count));                         \
  for (long at = 0; at < (count); at++) name[at] = (type)(value)
#define RESULT(name, count) digest(name, sizeof name[0] * (count))
#define TIME(repeats, call)                                                    \
  for (int repeat = 0; repeat < (repeats); repeat++) {                         \
    double started = now();                                                    \
    call;                                                                      \
    elapsed += now() - started;                                                \
  }
#define FINISH() return printf("checksum %016llx\nseconds %.6f\n", (unsigned long long)hash, elapsed) < 0
