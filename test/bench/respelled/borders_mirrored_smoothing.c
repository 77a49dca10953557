// Borders: a signal is smoothed, and mirrored at both ends. The clean form reads a padded copy.
#include "respelled.h"
enum { N = SCALED(50000), RADIUS = 12 };

static inline int mirror(int i, int n) { return i < 0 ? -i : i >= n ? 2 * (n - 1) - i : i; }

KERNEL kernel(int n, int radius, const float *in, const float *weight, float *out) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = -radius; k <= radius; k++) sum += weight[k + radius] * in[SPELLED(mirror(i + k, n), i + k)];
    out[i] = sum;
  }
}

int main(void) {
  const int n = SIZE(N), radius = SIZE(RADIUS);
  FLOATS(padded, n + 2 * radius);
  FLOATS(weight, 2 * radius + 1);
  FLOATS(out, n);
  float *in = padded + radius;
  for (int k = 1; k <= radius; k++) in[-k] = in[k], in[n - 1 + k] = in[n - 1 - k];
  TIME(100, kernel(n, radius, in, weight, out));
  RESULT(out, n);
  FINISH();
}
