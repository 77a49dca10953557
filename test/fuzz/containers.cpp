// The part of the harness that fills containers and observes them.
#include "containers.h"
#include <algorithm>

template <class T> std::vector<T> filled(T *from, long count) {
  count = std::max(count, 0L);
  touch(from, count * sizeof(T));
  return {from, from + count};
}

template <class T> std::vector<std::vector<T>> filled_rows(T *from, long rows, long length, int variant, bool one_short) {
  std::vector<std::vector<T>> result;
  for (long i = 0; i < rows; i++)
    result.push_back(filled(from + i * length, length + (variant % 2) * (i % 3) * !one_short - (one_short && i == rows / 2)));
  if (variant % 4 == 2) std::reverse(result.begin(), result.end());
  if (variant % 4 == 3 && rows) std::swap(result.front(), result[rows / 2]);
  return result;
}

template <class T> void observe_all(const std::vector<T> &cells) {
  for (T cell : cells) observe(cell);
}

template <class T> void observe_rows(const std::vector<std::vector<T>> &rows) {
  for (const auto &row : rows) observe_all(row);
}

#define INSTANTIATE(T)                                                         \
  template std::vector<T> filled(T *, long);                                   \
  template std::vector<std::vector<T>> filled_rows(T *, long, long, int, bool);\
  template void observe_all(const std::vector<T> &);                           \
  template void observe_rows(const std::vector<std::vector<T>> &);
INSTANTIATE(double)
INSTANTIATE(float)
INSTANTIATE(int)
INSTANTIATE(unsigned)
INSTANTIATE(short)
INSTANTIATE(unsigned char)
