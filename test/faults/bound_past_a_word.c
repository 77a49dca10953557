// After an interchange, a bound has a constant that 64 bits do not hold.
// RUN: %same %s %force | grep 'left as it is'
#include <stdio.h>

unsigned grid[40][40];

__attribute__((noinline)) void f(long k, const int *by) {
  const long factor = (1L << 55) + 1;
  for (long i = 0; i < 40; i++)
    for (long j = 20; j < 40; j++)
      if ((i - j) * factor + k > factor) grid[j][i] += i + *by;
}

__attribute__((optnone)) int main(void) {
  const long ks[] = {0, -5, 1L << 40, (1L << 55) - 3, -(1L << 55), 1L << 60};
  for (int by = 0; by < 6; by++) {
    f(ks[by], &by);
    unsigned hash = 0;
    for (int i = 0; i < 1600; i++) hash = hash * 31 + grid[i / 40][i % 40];
    printf("%u\n", hash);
  }
}
