// Runs each kernel beside its reference, at sizes around the boundaries, and
// prints the seeds of those that differ. The lowest, then the highest, byte that
// the reference touched lies next to a guard page, so a stray access faults.
#include "kernel.h"
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { ROW = 80, PAGE = 4096, BYTES = 16 * PAGE, MAX_KERNELS = 1000 };

static const struct Kernel *kernels[2][MAX_KERNELS];
static int counts[2];
static _Alignas(64) char initial[ARRAYS][BYTES], expected[ARRAYS][BYTES];
static char *guarded[ARRAYS];
static long lowest[ARRAYS], highest[ARRAYS];
static sigjmp_buf on_fault;

void add_kernel(int is_reference, const struct Kernel *kernel) {
  kernels[is_reference][counts[is_reference]++] = kernel;
}

void *touch(const void *start, size_t bytes) {
  size_t offset = (size_t)start - (size_t)expected;
  if (offset < sizeof expected && bytes) {
    long array = offset / BYTES, first = offset % BYTES;
    if (first < lowest[array]) lowest[array] = first;
    if (first + (long)bytes > highest[array]) highest[array] = first + bytes;
  }
  return (void *)start;
}

static void fault(int signal) { siglongjmp(on_fault, signal); }

static void initialise(const struct Kernel *k) {
  unsigned long state = k->seed;
  for (int a = 0; a < ARRAYS; a++)
    for (size_t size = k->element_size[a], at = 0; at < BYTES; at += size) {
      state = state * 6364136223846793005ul + 1442695040888963407ul;
      unsigned long bits = state >> 62 ? state >> 61 : state >> 20;
      double wide = (state >> 54) / 400.0;
      float narrow = wide;
      memcpy(initial[a] + at, !k->floating ? (void *)&bits : size == 8 ? (void *)&wide : &narrow, size);
    }
}

// Any NaN equals any other: LLVM does not fix their payloads.
static int same(const struct Kernel *k, size_t size, const char *a, const char *b, long bytes) {
  if (!memcmp(a, b, bytes)) return 1;
  for (long at = 0; k->floating && at < bytes; at += size) {
    int nans = size == 8 ? __builtin_isnan(*(double *)(a + at)) && __builtin_isnan(*(double *)(b + at))
                         : __builtin_isnan(*(float *)(a + at)) && __builtin_isnan(*(float *)(b + at));
    if (!nans && memcmp(a + at, b + at, size)) return 0;
  }
  return k->floating;
}

// With `overlap`, that array starts a few elements into the array `host`.
static int agrees(const struct Kernel *tested, const struct Kernel *reference, int n, int m, int s, int host, int overlap) {
  void *arrays[ARRAYS];
  size_t used = ROW * ROW;
  for (int a = 0; a < ARRAYS; a++) {
    int global = reference->globals[0] != 0;
    arrays[a] = global ? reference->globals[a] : expected[a];
    lowest[a] = global ? 0 : BYTES;
    highest[a] = global ? used * tested->element_size[a] : 0;
    memcpy(arrays[a], initial[a], (used + (global ? 0 : ROW)) * tested->element_size[a]);
  }
  long shift = (n + m) % 5 * tested->element_size[host];
  if (overlap) arrays[overlap] = expected[host] + shift;
  double wanted = reference->run(n, m, s, arrays);

  for (int at_end = 0; at_end < 2; at_end++) {
    char *placed[ARRAYS];
    for (int a = 0; a < ARRAYS; a++) {
      if (lowest[a] > highest[a]) lowest[a] = highest[a];
      placed[a] = tested->globals[0] ? tested->globals[a]
                                     : guarded[a] + (at_end ? BYTES - highest[a] : -lowest[a]);
      memcpy(placed[a] + lowest[a], initial[a] + lowest[a], highest[a] - lowest[a]);
    }
    if (overlap) placed[overlap] = placed[host] + shift;
    double got = tested->run(n, m, s, (void **)placed);
    if (got != wanted && (got == got || wanted == wanted)) return 0;
    for (int a = 0; a < ARRAYS; a++)
      if (!same(tested, tested->element_size[a], placed[a] + lowest[a], (char *)arrays[a] + lowest[a], highest[a] - lowest[a]))
        return 0;
  }
  return 1;
}

static int passes(const struct Kernel *tested, const struct Kernel *reference) {
  static const int sizes[][2] = {{0, 0}, {0, 3}, {1, 1}, {2, 0},  {1, 6},   {3, 2},  {4, 5},
                                 {7, 4}, {8, 9}, {5, 12}, {13, 10}, {17, 19}, {30, 27}};
  if (sigsetjmp(on_fault, 1)) return 0;
  initialise(tested);
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    int n = sizes[i][0], m = sizes[i][1], other = 1 + i % 3, host = (i / 3 + tested->seed) % other;
    int overlap = tested->may_overlap && tested->element_size[other] == tested->element_size[host];
    if (!agrees(tested, reference, n, m, ROW - i % 2, 0, 0) ||
        (overlap && n < 20 && !agrees(tested, reference, n, m, ROW, host, other)) ||
        (tested->may_have_narrow_rows && n < 20 && !agrees(tested, reference, n, m, m + i % 3, 0, 0)))
      return 0;
  }
  return 1;
}

int main(void) {
  for (int a = 0; a < ARRAYS; a++) {
    guarded[a] = (char *)mmap(0, 3 * BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + BYTES;
    mprotect(guarded[a], BYTES, PROT_READ | PROT_WRITE);
  }
  signal(SIGSEGV, fault);
  int failures = 0;
  for (int t = 0; t < counts[0]; t++)
    for (int r = 0; r < counts[1]; r++)
      if (kernels[0][t]->seed == kernels[1][r]->seed && !passes(kernels[0][t], kernels[1][r]))
        failures += printf("%ld\n", kernels[0][t]->seed) > 0;
  return failures != 0;
}
