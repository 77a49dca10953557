// The condition under which `w->sums` is loaded has a constant near 2^63, and overflows. Polly then
// skips the load, so the new code must not run.
// RUN: %same %s -O2 -fwrapv %force | grep 'nest optimised'
#include <stdio.h>

struct Work {
  short *marks, *sums;
};

__attribute__((noinline)) void show(short *at) { printf("%d\n", *at); }

__attribute__((noinline)) void prefixes(int n, int m, struct Work *w) {
  for (unsigned long i = m; i-- > 0;) {
    w->marks[i] = 1;
    if (n != 5) {
      short row[80];
      for (int k = 0; k < 80; k++) row[k] = k;
      for (unsigned long u = n; u-- > 0;)
        for (unsigned long v = m; v-- > 0;) row[v + 1] = row[3] > 1 ? w->sums[v] ^ row[u] : 2;
      for (unsigned long j = i; j-- > 0;) w->sums[i / 2] += row[j];
      show(row + n);
    }
  }
}

__attribute__((optnone)) int main(void) {
  short marks[16], sums[16] = {0};
  for (int m = 0; m < 12; m++) prefixes(m % 2, m, &(struct Work){marks, sums});
  for (int i = 0; i < 8; i++) show(sums + i);
}
