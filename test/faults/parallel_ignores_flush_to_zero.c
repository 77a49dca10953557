// REQUIRES: x86_64
// RUN: %prints-ok --verdict=f:Optimised %s -msse2
// The floating-point mode belongs to a thread, and workers keep their own. Without -polly-parallel
// there are none, so the caller's mode holds for the whole nest.
#include <stdio.h>
#include <xmmintrin.h>
enum { N = 512 };
float A[N][N], B[N][N];
__attribute__((noinline)) void f(int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) A[i][j] = B[i][j] * 1e-30f;
}
void (*volatile call)(int) = f;
int main(void) {
  B[0][0] = B[N - 1][0] = 1e-10f;
  call(N); // starts the pool
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  call(N);
  puts(__builtin_memcmp(A[0], A[N - 1], 4) ? "WRONG: equal inputs, different bits" : "ok");
}
