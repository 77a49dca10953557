// Checks: a finite impulse response filter on vectors, read with at().
#include "respelled.h"
#include <vector>
enum { N = SCALED(40000), TAPS = 63 };
#define AT(vector, index) SPELLED(vector.at(index), vector[index])

KERNEL kernel(int n, int taps, const std::vector<float> &in, const std::vector<float> &weight,
              std::vector<float> &out) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < taps; k++) sum += AT(in, i + k) * AT(weight, k);
    AT(out, i) = sum;
  }
}

int main(void) {
  const int n = SIZE(N), taps = SIZE(TAPS);
  FLOATS(data, n + taps);
  std::vector<float> in(data, data + n + taps), weight(data, data + taps), out(n);
  TIME(80, kernel(n, taps, in, weight, out));
  RESULT(out.data(), n);
  FINISH();
}
