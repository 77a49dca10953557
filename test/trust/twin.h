// The frame of these tests. Each KERNEL(name, verdict, CASES({n, a, b}, ...), body) is compiled
// twice, once without optimisation. For each case both run on the same data, and must leave the
// same bytes, result and errno. twin.sh checks the verdict.
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { R = 64 };
#define PARAMETERS long n, long a, long b, int (*restrict A)[R], int (*restrict B)[R], int *restrict x
#define CASES(...) {__VA_ARGS__}
#define SMALL CASES({0, 1, 2}, {1, 0, 0}, {9, 1, 3}, {13, 3, 1})
// The wrong way round, so that there is something to improve.
#define COLUMNS for (long j = 0; j < n; j++)
#define ROWS for (long i = 0; i < n; i++)

typedef long Kernel(PARAMETERS);
static int failures;

// Hides where a pointer comes from, and ends a region.
__attribute__((noinline, optnone)) static void *hide(void *pointer) { return pointer; }

// In a process of its own, so that a crash is reported under the kernel's name.
__attribute__((optnone)) static void compare(const char *name, Kernel *twins[2], const long *with) {
  fflush(stdout);
  if (!fork()) {
    static _Alignas(64) int data[2][3][R][R];
    long results[2];
    int errors[2];
    for (int side = 0; side < 2; side++) {
      for (int i = 0; i < 3 * R * R; i++) data[side][i / R / R][i / R % R][i % R] = 1 + i * 7919 % 23;
      errno = 0;
      results[side] = twins[side](with[0], with[1], with[2], data[side][0], data[side][1], data[side][2][0]);
      errors[side] = errno;
    }
    _exit(results[0] != results[1] || errors[0] != errors[1] || memcmp(data[0], data[1], sizeof *data));
  }
  int status = -1;
  wait(&status);
  if (status) failures++, printf("WRONG %s(%ld, %ld, %ld): status %d\n", name, with[0], with[1], with[2], status);
}

#define KERNEL(name, verdict, cases, ...)                                                    \
  __attribute__((noinline)) long name(PARAMETERS) { __VA_ARGS__ return 0; }                  \
  __attribute__((noinline, optnone)) long name##_plain(PARAMETERS) { __VA_ARGS__ return 0; } \
  __attribute__((constructor, optnone)) static void run_##name(void) {                       \
    static const long all[][3] = cases;                                                      \
    for (unsigned i = 0; i < sizeof all / sizeof *all; i++)                                  \
      compare(#name, (Kernel *[]){name##_plain, name}, all[i]);                              \
  }

int main(void) { return failures || puts("ok") < 0; }
