// Prints the names of the mutants that crash, hang or give a wrong result. Each
// runs in a process of its own, since it may overrun its buffers.
#include "kernel.h"
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ARRAYS = 4, ROWS = R + 4 };
static double start[ARRAYS][ROWS][R], wanted[ARRAYS][ROWS][R], got[ARRAYS][ROWS][R];

// With `inside`, that array starts within the array `host`.
static void run(Kernel *kernel, double (*data)[ROWS][R], int n, int m, int host, int inside) {
  double *arrays[ARRAYS];
  memcpy(data, start, sizeof start);
  for (int a = 0; a < ARRAYS; a++)
    arrays[a] = inside && a == inside ? &data[host][2][1] : data[a][2];
  kernel(n, m, (void *)arrays[0], (void *)arrays[1], (void *)arrays[2], arrays[3]);
}

static int agrees(const struct Mutant *mutant) {
  static const int sizes[] = {-1, 0, 1, 2, 3, 4, 7, 13, 31};
  enum { SIZES = sizeof sizes / sizeof *sizes };
  for (int pair = 0; pair < SIZES * SIZES; pair++)
    for (int inside = 0; inside < (mutant->may_overlap ? ARRAYS : 1); inside++) {
      int n = sizes[pair / SIZES], m = sizes[pair % SIZES], host = inside ? pair % inside : 0;
      run(mutant->reference, wanted, n, m, host, inside);
      run(mutant->mutated, got, n, m, host, inside);
      if (memcmp(wanted, got, sizeof got)) return 0;
    }
  return 1;
}

int main(void) {
  for (size_t i = 0; i < sizeof start / sizeof(double); i++)
    ((double *)start)[i] = (1 + i * 7919 % 101) / 128.0;
  for (const struct Mutant *mutant = mutants; mutant->name; mutant++) {
    pid_t child = fork();
    if (!child) {
      setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 200000}, 0);
      _exit(!agrees(mutant));
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child) return 1;
    if (status) puts(mutant->name);
  }
}
