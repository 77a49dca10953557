// RUN: %prints-ok --verdict=kernel:Optimised %s
// Allocated storage changes its type when it is stored to (C11 6.5p6). Each column is read as float before
// its first element is overwritten as int. So type tags do not show the arrays to be apart, and a home
// for the counter in count[j] would destroy a[0][j] before it is read.
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void kernel(int n, int m, const float *a, int *count) {
  for (int j = 0; j < m; j++) {
    int s = 0;
    for (int i = 0; i < n; i++)
      s += a[i * m + j] > 0.5f;
    count[j] = s;
  }
}

int main(void) {
  volatile int size = 40;
  int n = size;
  void *volatile storage = malloc(n * n * sizeof(float));
  float *a = storage;
  for (int i = 0; i < n * n; i++) a[i] = 1;
  kernel(n, n, storage, storage);
  int first = *(int *)storage;
  first == n ? puts("ok") : printf("wrong: %d, not %d\n", first, n);
  return first != n;
}
