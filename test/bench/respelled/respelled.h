// Frame of the respelled kernels. Each has one spelling of real programs and,
// with -DCLEAN, the simplest form of the same computation. None is a matrix product.
#include "../classic/classic.h"

#ifdef CLEAN
#define SPELLED(spelling, clean) clean
#else
#define SPELLED(spelling, clean) spelling
#endif

#define INTEGERS(type, name, count, range)                                     \
  type *name = (type *)malloc(sizeof *name * (count));                         \
  for (long at = 0; at < (count); at++) name[at] = (type)(at * 7919 % 10007 % (range))
#define ROWS(type, table, data, rows, length)                                  \
  type **table = (type **)malloc(sizeof *table * (rows));                      \
  for (long at = 0; at < (rows); at++) table[at] = data + at * (length)
