// One step of the Adam optimiser as five loops over vectors, two of them temporary. Double.
#include "staged.h"
#include <vector>

KERNEL void kernel(size_t n, double rate, const double *gradient, double *mean, double *spread, double *weight) {
  std::vector<double> decayed(n), change(n);
  for (size_t i = 0; i < n; ++i) decayed[i] = gradient[i] + 0.01 * weight[i];
  for (size_t i = 0; i < n; ++i) mean[i] = 0.9 * mean[i] + 0.1 * decayed[i];
  for (size_t i = 0; i < n; ++i) spread[i] = 0.999 * spread[i] + 0.001 * decayed[i] * decayed[i];
  for (size_t i = 0; i < n; ++i) change[i] = mean[i] / (spread[i] + 1e-8);
  for (size_t i = 0; i < n; ++i) weight[i] -= rate * change[i];
}

int main() {
  SIZE(n, 5000000);
  ARRAY(double, gradient, n, draw(2001) * 0.001 - 1);
  ARRAY(double, mean, n, 0.5);
  ARRAY(double, spread, n, 1);
  ARRAY(double, weight, n, draw(1000) * 0.001);
  TIME(6, kernel(n, 0.001, gradient, mean, spread, weight));
  RESULT(weight, n);
  FINISH();
}
