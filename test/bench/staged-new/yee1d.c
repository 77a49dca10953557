// A pulse on a lossy line: two staggered fields, a source, absorbing ends and a probe. Double, long counters.
#include "staged.h"

KERNEL void kernel(long steps, long n, double *e, double *h, const double *loss, const double *pulse, double *probe) {
  for (long t = 0; t < steps; t++) {
    h[n - 1] = h[n - 2];
    for (long i = 0; i < n - 1; i++) h[i] += 0.5 * (e[i + 1] - e[i]);
    e[0] = e[1];
    for (long i = 1; i < n; i++) e[i] = loss[i] * e[i] + 0.5 * (h[i] - h[i - 1]);
    e[50] += pulse[t];
    probe[t] = e[n - 50];
  }
}

int main(void) {
  SIZE(steps, 60); SIZE(n, 5000000);
  ARRAY(double, e, n, draw(100) * 0.01);
  ARRAY(double, h, n, draw(100) * 0.01);
  ARRAY(double, loss, n, 1 - draw(100) * 1e-4);
  ARRAY(double, pulse, steps, draw(100) * 0.1);
  ARRAY(double, probe, steps, 0);
  TIME(1, kernel(steps, n, e, h, loss, pulse, probe));
  RESULT(e, n);
  RESULT(probe, steps);
  FINISH();
}
