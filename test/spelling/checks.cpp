// A check that may fail leaves the work to the original, which stops at the
// same element as ever.
// RUN: %same %force -mllvm -polly-forward-count --driver-mode=g++ -D_GLIBCXX_ASSERTIONS %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"
#include <algorithm>
#include <cassert>
#include <csetjmp>
#include <csignal>
#include <stdexcept>
#include <vector>

struct Matrix {
  int rows, cols;
  T *data;
  T &operator()(int i, int j) {
    assert(i >= 0 && i < rows && j >= 0 && j < cols);
    return data[i * cols + j];
  }
};

KERNEL void asserted(int n, int m, Matrix a, Matrix b) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}}interchanged{{.*}} no check can fail
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 2{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because one of its checks might have failed
  for (int j = 0; j < m; j++)
    for (int i = 1; i < n; i++) a(i, j) += a(i - 1, j) * b(i, j);
}

using Vector = std::vector<T>;

KERNEL void throwing(size_t n, size_t m, Vector &a, const Vector &b) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} no check can fail
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because one of its checks might have failed
  for (size_t j = 0; j < m; j++)
    for (size_t i = 0; i < n; i++) a.at(i * m + j) += b.at(i + j);
}

KERNEL void hardened(size_t n, size_t m, Vector &a, const Vector &b) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} no check can fail
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because one of its checks might have failed
  for (size_t j = 0; j < m; j++)
    for (size_t i = 0; i < n; i++) a[i * m + j] += b[i + j];
}

// Only the iterations that reach the check count.
KERNEL void guarded(int n, int length, T *a, const T *b) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (i >= j + 2) {
        assert(i - j >= 0 && i - j < length);
        a[i * n + j] += b[i - j];
      }
}

KERNEL void on_data(int n, T *a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} a check that may end the program depends on the data
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      assert(a[i * n + j] < 14);
      a[i * n + j] *= 2;
    }
}

static sigjmp_buf aborted;

template <class Body> DRIVER void survive(Body body) {
  try {
    if (sigsetjmp(aborted, 1))
      puts("aborted");
    else
      body();
  } catch (const std::out_of_range &error) {
    puts(error.what());
  }
}

DRIVER void on_vectors(decltype(throwing) kernel, size_t written, size_t read) {
  Vector a(X, X + written), b(Y, Y + read);
  survive([&] { kernel(9, 11, a, b); });
  std::copy(a.begin(), a.end(), X);
}

DRIVER int main() {
  signal(SIGABRT, [](int) { siglongjmp(aborted, 1); });
  CASE(asserted(9, 11, {9, 11, X}, {9, 11, Y}));
  CASE(asserted(9, 11, {12, 13, X}, {10, 15, Y}));
  CASE(survive([] { asserted(9, 11, {9, 11, X}, {8, 11, Y}); }));
  CASE(survive([] { asserted(9, 11, {9, 11, X}, {9, 10, Y}); }));
  CASE(survive([] { asserted(9, 11, {0, 0, nullptr}, {9, 11, Y}); }));
  for (auto kernel : {throwing, hardened}) {
    CASE(on_vectors(kernel, 99, 19));
    CASE(on_vectors(kernel, 98, 19));
    CASE(on_vectors(kernel, 99, 18));
    CASE(on_vectors(kernel, 0, 0));
  }
  CASE(guarded(9, 9, X, Y));
  CASE(survive([] { guarded(9, 8, X, Y); }));
  CASE(survive([] { on_data(9, X); }));
}
