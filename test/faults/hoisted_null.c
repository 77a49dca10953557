// RUN: %prints-ok --verdict=kernel:Optimised %s
// RUN: %prints-ok %s -mllvm -polly-forward-lift=false
// one->data is null until the first loop sets it through all[], so one->data[0] cannot be loaded
// before that loop, for the overlap check or otherwise.
#include <stdio.h>

struct image { int offset; int *data; };

__attribute__((noinline))
void kernel(int count, struct image *all, const struct image *one, int *pool, int n, int m, int (*c)[64]) {
  for (int k = 0; k < count; k++)
    all[k].data = pool + 64 * k;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      c[i][j + one->offset] += one->data[0];
}

int c[64][64], pool[256];
struct image all[4];

int main(void) {
  volatile int count = 4, n = 64;
  pool[128] = 1;
  kernel(count, all, &all[2], pool, n, n, c);
  puts(c[63][63] == 1 ? "ok" : "wrong");
  return c[63][63] != 1;
}
