// The containers of the C++ kernels.
#include "kernel.h"
#include <vector>

template <class T> std::vector<T> filled(T *from, long count);
template <class T> std::vector<std::vector<T>> filled_rows(T *from, long rows, long length, int variant, bool one_short);
template <class T> void observe_all(const std::vector<T> &cells);
template <class T> void observe_rows(const std::vector<std::vector<T>> &rows);

// Whether operator[] checks its subscript too.
#ifdef _GLIBCXX_ASSERTIONS
#define HARDENED true
#else
#define HARDENED false
#endif

enum Check { Unchecked, Asserted, Thrown, At };

template <class T, Check check> struct Matrix {
  int rows, columns;
  std::vector<T> cells;

  T &operator()(int i, int j) {
    bool inside = i >= 0 && i < rows && j >= 0 && j < columns;
    if (check == Asserted && !inside) abort();
    if (check == Thrown && !inside) throw i;
    return check == At ? cells.at(i * columns + j) : cells[i * columns + j];
  }
};
