// RUN: %clang %s -fsanitize=realtime -o %t && %t | grep -x ok
// RUN: %verdict --verdict=mix:NoHeap %s -fsanitize=realtime
// A nonblocking function (or a signal handler) must not allocate.
#include <stdio.h>
float in[64 * 600], out[600];
__attribute__((noinline)) void mix(int channels, int frames, float *restrict a, float *restrict o)
    __attribute__((nonblocking)) {
  for (int j = 0; j < frames; j++) {
    float sum = 0;
    for (int i = 0; i < channels; i++) sum += a[i * frames + j];
    o[j] += 0.5f * sum;
  }
}
int main(void) {
  volatile int channels = 64, frames = 600;
  mix(channels, frames, in, out);
  puts("ok");
}
