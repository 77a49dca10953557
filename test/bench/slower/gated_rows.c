// A running estimate along each row, updated only at the rare samples (1 in 200).
// An interchange would walk down columns, whose stride is a power of two.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { N = 128, M = 1024 };
float weight[N * M], bias[M], out[N * M];

__attribute__((noinline))
void kernel(int n, int m, const float *weight, const float *bias, float *out) {
  for (int i = 0; i < n; i++) {
    float s = 0;
    for (int j = 0; j < m; j++) {
      if (weight[i * m + j] != 0)
        s = (s + bias[j]) / (2 + weight[i * m + j]);
      out[i * m + j] = s;
    }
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

static double now(void) {
  struct timespec t;
  clock_gettime(getenv("KERNEL_CPU_TIME") ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &t);
  return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

int main(void) {
  volatile int vn = N, vm = M;
  const int n = vn, m = vm;
  for (int i = 0; i < N * M; i++) weight[i] = rnd(200) ? 0 : (1 + rnd(64)) / 65.0f;
  for (int j = 0; j < M; j++) bias[j] = (1 + rnd(64)) / 65.0f;

  double t0 = now();
  for (int r = 0; r < 1000; r++)
    kernel(n, m, weight, bias, out);
  double t1 = now();

  fnv(out, sizeof out);
  printf("checksum %016llx\nseconds %.6f\n", (unsigned long long)hash, t1 - t0);
  return 0;
}
