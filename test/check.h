// The frame of the executed tests. Each KERNEL runs at every pair of sizes up to
// 26, and main prints a hash of all that it left in the arrays. With LARGE, a
// few sizes reach past the tiles of a vector nest.
#include <stdio.h>
#include <string.h>

#ifndef T
#define T double
#endif
#ifdef LARGE
enum { MAX = 270, R = 280 };
#define NEXT_N(n) (n < 2 ? n + 1 : n == 2 ? 48 : n == 48 ? 49 : n == 49 ? 101 : n + 169)
#define NEXT_M(m) (m * 6 + 1)
#else
enum { MAX = 26, R = 40 };
#define NEXT_N(n) (n + 1)
#define NEXT_M(m) (m + 1 + (m > 9) * 4)
#endif
#define PARAMETERS int n, int m, T (*restrict A)[R], T (*restrict B)[R], T (*restrict C)[R], T *restrict x

typedef void Kernel(PARAMETERS);
static Kernel *kernels[64];
static const char *names[64];
static int count;

#define KERNEL(name)                                                           \
  Kernel name;                                                                 \
  __attribute__((constructor)) static void add_##name(void) {                  \
    names[count] = #name, kernels[count++] = name;                             \
  }                                                                            \
  __attribute__((noinline)) void name(PARAMETERS)

__attribute__((optnone)) int main(void) {
  static T data[4][R][R], start[4 * R * R];
  for (int i = 0; i < 4 * R * R; i++)
    start[i] = (T)(1 + i * 7919 % 23) / ((T)1 / 2 ? 16 : 1);
  for (int k = 0; k < count; k++) {
    unsigned long hash = 0;
    for (int n = 0; n <= MAX; n = NEXT_N(n))
      for (int m = 0; m <= MAX; m = NEXT_M(m)) {
        memcpy(data, start, sizeof data);
        kernels[k](n, m, data[0], data[1], data[2], data[3][0]);
        for (unsigned long *word = (void *)data; word < (unsigned long *)(&data + 1); word++)
          hash = (hash ^ hash >> 29) * 1000003 + *word;
      }
    printf("%s %lx\n", names[k], hash);
  }
}
