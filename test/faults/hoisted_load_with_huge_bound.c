// The condition under which the cell on the diagonal is loaded has a constant just past 2^63. Polly
// would emit that as negative and skip the load, so the loop is refused.
// RUN: %same %s -O1 -fwrapv %force -mllvm -polly-position=early
// RUN: %same %s -O1 -fwrapv %force -mllvm -polly-position=early -mllvm -polly-forward-lift=false \
// RUN:   | grep 'too large for 64 bits'
#include <stdio.h>

struct Cell {
  unsigned char tag;
  unsigned value __attribute__((packed));
  unsigned char mark;
};
struct Work {
  unsigned *spare;
  struct Cell *grid, *edge;
  unsigned *sums;
};

__attribute__((noinline)) void spread(int n, int m, int width, struct Work *w) {
  for (long i = n - 1; i >= 2; i--) w->grid[(30 - i) * width + 5].mark = i > 1 ? w->sums[2] : w->sums[i];
  for (long i = (m + 1) / 2 - 1; i >= 1; i--)
    for (long j = 0; j < 19; j++) {
      w->sums[j] = (unsigned)j ^ w->grid[(i + 2) * width + j + 1].value;
      unsigned step = w->grid[(i + 1) * width + i].tag + (unsigned)w->edge[j + 3].tag;
      for (long k = n - 1; k >= 1; k--) w->sums[k + 3] += step;
    }
}

__attribute__((optnone)) int main(void) {
  static struct Cell grid[4000], edge[32];
  static unsigned sums[32];
  for (int i = 0; i < 4000; i++) grid[i] = (struct Cell){i * 7, i * 13, i};
  spread(4, 5, 80, &(struct Work){0, grid, edge, sums});
  for (int i = 0; i < 19; i++) printf("%u\n", sums[i]);
}
