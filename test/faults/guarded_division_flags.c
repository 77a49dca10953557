// RUN: %verdict --verdict=wavefront:UnsupportedFunction %s -ftrapping-math -march=native -lm
// RUN: %t | grep -x ok
// With -ftrapping-math, guarded divisions and recurrences that fill only some vector lanes raise no
// floating-point exception that the source does not. Without it, LLVM and the plugin may.
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each body is compiled twice: optimised, and without optimisation as the reference.
#define PAIR(name, params, ...) \
  __attribute__((noinline)) void name params __VA_ARGS__ \
  __attribute__((noinline, optnone)) void name##_ref params __VA_ARGS__

static unsigned seed = 1;
static int rnd(int range) { return (seed = seed * 1664525u + 1013904223u) / 256 % range; }

enum { N = 40 };
float got[N][N], want[N][N], d[N][N];
#define P (int n, float (*restrict t)[N])

PAIR(guarded_rows, P, { for (int r = 0; r < n; r++) for (int c = 1; c < n; c++)
  if (d[r][c] != 0) t[r][c] = t[r][c - 1] / d[r][c]; else t[r][c] = t[r][c - 1] + 1; })
PAIR(guarded_columns, P, { for (int c = 0; c < n; c++) { float s = 0;
  for (int r = 1; r < n; r++) if (d[r][c] != 0) s += t[r][c] / d[r][c]; t[0][c] = s; } })
PAIR(wavefront, P, { for (int r = 1; r < n; r++) for (int c = 1; c < n; c++)
  t[r][c] = 1 + t[r][c - 1] / t[r - 1][c]; })
PAIR(three_rows, P, { for (int r = 0; r < 3; r++) for (int c = 1; c < n; c++)
  t[r][c] = 1 + t[r][c] / t[r][c - 1]; })

#define CHECK(f) for (int n = 0; n <= N; n++) { \
    for (int r = 0; r < N; r++) for (int c = 0; c < N; c++) got[r][c] = want[r][c] = 1 + rnd(9), d[r][c] = rnd(3); \
    f##_ref(n, want); feclearexcept(FE_ALL_EXCEPT); f(n, got); \
    int raised = fetestexcept(FE_INVALID | FE_DIVBYZERO), differs = memcmp(got, want, sizeof got) != 0; \
    if (raised || differs) { printf("WRONG " #f " n=%d flags=%d values=%d\n", n, raised, differs); bad = 1; break; } }
int main(void) {
  int bad = 0;
  CHECK(guarded_rows) CHECK(guarded_columns) CHECK(wavefront) CHECK(three_rows)
  if (!bad) puts("ok");
  return bad;
}
