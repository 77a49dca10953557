// Frame of the dense kernels. They are built with the default contraction, and timed in
// turn with OpenBLAS where it has a routine for the same work.
#include "../classic/classic.h"
#include <cblas.h>
#include <string.h>

#ifndef REAL
#define REAL double
#endif
#ifndef ORDER
#define ORDER 1500
#endif
enum { N = SCALED(ORDER) + (SHRINK > 1) };

#define VALUES(type, name, count, period, scale)                               \
  type *name = (type *)malloc(sizeof *name * (count));                         \
  for (long at = 0; at < (count); at++) name[at] = (type)((at * 7 % (period) - (period) / 2) * (scale))

// The least time of several runs, each after `reset`. Slow builds get fewer.
#define BEST(best, reset, call)                                                \
  double best = INFINITY;                                                      \
  for (double spent = 0; spent < 0.3 / SHRINK / SHRINK; spent += elapsed) {    \
    reset;                                                                     \
    TIME(1, call);                                                             \
    best = fmin(best, elapsed);                                                \
  }
#define MEASURE(result, count, reset, call)                                    \
  BEST(own, reset, call)                                                       \
  RESULT(result, count)
#define BESIDE(reset, call)                                                    \
  BEST(library, reset, call)                                                   \
  printf("library %.9f\n", library)
#define REPORT()                                                               \
  elapsed = own;                                                               \
  FINISH()
