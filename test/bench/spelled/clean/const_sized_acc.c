// Dense layer. Clean spelling: one scalar accumulator.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

__attribute__((noinline))
void kernel(int n, int m, int p, const float *a, const float *b, float *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      float s = 0;
      for (int k = 0; k < p; k++)
        s += a[i * p + k] * b[k * m + j];
      c[i * m + j] = s;
    }
}

static uint64_t hash = 0xcbf29ce484222325ull;
static void fnv(const void *p, size_t bytes) {
  const unsigned char *b = (const unsigned char *)p;
  for (size_t i = 0; i < bytes; i++)
    hash = (hash ^ b[i]) * 0x100000001b3ull;
}

static uint32_t seed = 12345u;
static int rnd(int range) {
  seed = seed * 1664525u + 1013904223u;
  return (int)((seed >> 8) % (uint32_t)range);
}

static float *floats(size_t count) {
  float *p = (float *)malloc(count * sizeof *p);
  for (size_t i = 0; i < count; i++) p[i] = (float)(rnd(2001) - 1000) / 1000.0f;
  return p;
}

static double now(void) {
  struct timespec t;
  clock_gettime(getenv("KERNEL_CPU_TIME") ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &t);
  return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

int main(void) {
  volatile int vn = 384, vm = 400, vp = 360;
  const int n = vn, m = vm, p = vp;
  float *a = floats(n * p), *b = floats(p * m), *c = floats(n * m);

  double t0 = now();
  for (int r = 0; r < 20; r++)
    kernel(n, m, p, a, b, c);
  double t1 = now();

  fnv(c, sizeof(float) * n * m);
  printf("checksum %016llx\nseconds %.6f\n", (unsigned long long)hash, t1 - t0);
  return 0;
}
