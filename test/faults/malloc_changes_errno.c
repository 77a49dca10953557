// RUN: %prints-ok --verdict=f:Optimised %s
// A nest without calls leaves errno alone, even when the malloc for its scratch memory fails.
#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
enum { W = 3000000 };
double in[2 * W], out[W];
__attribute__((noinline)) void f(int rows, int cols, double *restrict a, double *restrict o) {
  for (int j = 0; j < cols; j++) {
    double sum = 0;
    for (int i = 0; i < rows; i++) sum += a[i * cols + j];
    o[j] += 2 * sum;
  }
}
void (*volatile call)(int, int, double *, double *) = f;
int main(void) {
  struct rlimit tight = {1 << 20, 1 << 20};
  setvbuf(stdout, 0, _IONBF, 0);
  setrlimit(RLIMIT_DATA, &tight);
  errno = 0;
  call(2, W, in, out);
  if (!errno) puts("ok"); else printf("WRONG: errno %d\n", errno);
}
