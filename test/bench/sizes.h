// What sizes.py puts in front of a benchmark, so that one binary runs at any size.
#include <stdlib.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

static long chosen_size, chosen_calls;

__attribute__((constructor)) static void choose(void) {
  chosen_size = atol(getenv("KERNEL_SIZE"));
  chosen_calls = atol(getenv("KERNEL_CALLS"));
#ifdef __SSE__
  // Repeated calls let values decay, and subnormal ones are slow.
  _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
}

// Small numbers are radii, steps and the like. Size 0 asks for the next lower power of two,
// and -1 for the usual size.
static int resized(int usual) {
  return usual < 40 || chosen_size < 0 ? usual : chosen_size ? chosen_size : 1 << (31 - __builtin_clz(usual));
}

// Some programs set a few first elements, whatever the size.
#define malloc(bytes) calloc(bytes, 1)
#define calloc(count, bytes) calloc((count) * (bytes) + 256, 1)

#define REPEATED(call)                                                         \
  (!chosen_calls ? (__typeof__(call))0 : ({                                    \
    for (long calls = chosen_calls; --calls;) {                                \
      call;                                                                    \
      __asm__ volatile("" ::: "memory");                                       \
    }                                                                          \
    call;                                                                      \
  }))
