// Row pointers: the variance of each feature, over samples in a vector of vectors.
#include "respelled.h"
#include <vector>
enum { SAMPLES = SCALED(800), FEATURES = SCALED(400) };
#ifdef CLEAN
using Table = std::vector<double>;
#define CELL(sample, feature) data[(sample) * features + (feature)]
#else
using Table = std::vector<std::vector<double>>;
#define CELL(sample, feature) data[sample][feature]
#endif

KERNEL kernel(size_t samples, size_t features, const Table &data, std::vector<double> &variance) {
  for (size_t f = 0; f < features; f++) {
    double sum = 0, squares = 0;
    for (size_t s = 0; s < samples; s++) sum += CELL(s, f), squares += CELL(s, f) * CELL(s, f);
    variance[f] = (squares - sum * sum / samples) / samples;
  }
}

int main(void) {
  const int samples = SIZE(SAMPLES), features = SIZE(FEATURES);
  ARRAY(values, samples * features);
  Table data = SPELLED(Table(samples, std::vector<double>(features)), Table(samples * features));
  for (int at = 0; at < samples * features; at++) CELL(at / features, at % features) = values[at];
  std::vector<double> variance(features);
  TIME(300, kernel(samples, features, data, variance));
  RESULT(variance.data(), features);
  FINISH();
}
