// RUN: %verdict %force --verdict=f:Optimised %s -fsanitize=thread
// RUN: %t | grep -x ok
// No load may be speculated in a sanitize_thread function (mustSuppressSpeculation).
#include <pthread.h>
#include <stdio.h>
enum { N = 1000 };
int G[N], mine[N], out[N + 1];
__attribute__((noinline)) void f(int n) {
  for (int i = 0; i < n; i++)
    if (mine[i]) out[i + 1] = out[i] * 3 + G[i]; else out[i + 1] = out[i] + 1;
}
void *other(void *p) { for (int i = 1; i < N; i += 2) G[i] = i; return p; }
int main(void) {
  volatile int n = N;
  for (int i = 0; i < N; i += 2) mine[i] = 1; // this thread reads only even elements
  pthread_t t;
  pthread_create(&t, 0, other, 0);
  f(n);
  pthread_join(t, 0);
  puts("ok");
}
