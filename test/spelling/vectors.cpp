// A vector of vectors is a table of rows.
// RUN: %same %force -mllvm -polly-forward-count --driver-mode=g++ %s 2>&1 | FileCheck %s
// A size that is the difference of two pointers enters the test for break-even.
// RUN: %clang -c -o %t.o -fsanitize=address -mllvm -polly-forward-break-even=true -Rpass=polly-forward \
// RUN:   %S/../bench/spelled/nested_vector_paths.cpp 2>&1 | grep 'loop nest optimised'
#include "Inputs/arena.h"
#include <algorithm>
#include <vector>

using Table = std::vector<std::vector<T>>;

KERNEL void paths(Table &d, int n) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} inspected row by row
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) d[i][j] = std::min(d[i][j], d[i][k] + d[k][j]);
}

KERNEL void by_columns(Table &d, int n) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged{{.*}} inspected row by row
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
  for (int j = 0; j < n; j++)
    for (size_t i = 1; i < d.size(); i++) d[i][j] += d[i - 1][j] / 2;
}

KERNEL void each_to_its_end(Table &d, int) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} {{left as it is|only in part}}
  for (size_t i = 1; i < d.size(); i++)
    for (size_t j = 0; j < d[i].size(); j++) d[i][j] += d[i - 1][0];
}

// Row i has 13 elements, and `ragged` times i % 3 more.
DRIVER void on_table(decltype(paths) kernel, int ragged) {
  Table d;
  for (int i = 0; i < 13; i++) d.emplace_back(XRows[i], XRows[i] + 13 + ragged * (i % 3));
  kernel(d, 13);
  for (int i = 0; i < 13; i++) std::copy(d[i].begin(), d[i].end(), XRows[i]);
}

DRIVER int main() {
  for (auto kernel : {paths, by_columns, each_to_its_end})
    for (int ragged : {0, 5}) CASE(on_table(kernel, ragged));
}
