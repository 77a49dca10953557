// Code that must pass through unharmed, and code that is not ours.
// RUN: %same %force %s --driver-mode=g++ -I/usr/include/eigen3 | FileCheck %s
#include <Eigen/Dense>
#include <atomic>
#include <cstdio>

int grid[32][32];
volatile int port[32];
std::atomic<int> hits;

__attribute__((noinline)) void ordered(int n) {
  // CHECK-DAG: unusual.cpp:[[@LINE+1]]:{{.*}} left as it is: it has a volatile or atomic access
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) grid[i][j] += port[i] + j;
  // CHECK-DAG: unusual.cpp:[[@LINE+1]]:{{.*}} left as it is: it has a volatile or atomic access
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) grid[i][j] += hits++;
}

__attribute__((noinline)) void throwing(int n) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (++grid[i][j] == 200) throw i;
}

__attribute__((noinline)) void irreducible(int n) {
  int i = 0;
  if (n & 1) goto middle;
  for (; i < n; i++) {
    grid[i][0] += i;
  middle:
    for (int j = 1; j < n; j++) grid[j][i] ^= grid[j - 1][i];
  }
}

__attribute__((noinline)) void pragma(int n) {
  // CHECK-DAG: unusual.cpp:[[@LINE+1]]:{{.*}} left as it is: it has a loop pragma
  for (int j = 0; j < n; j++)
#pragma clang loop vectorize(disable)
    for (int i = 0; i < n; i++) grid[i][j] += i;
}

int main() {
  for (int n : {0, 1, 20, 21}) {
    ordered(n), irreducible(n), pragma(n);
    try {
      throwing(n);
    } catch (int where) {
      printf("%d\n", where);
    }
    Eigen::MatrixXi m = Eigen::Map<Eigen::Matrix<int, 32, 32>>(grid[0]).unaryExpr([](int v) { return v & 7; });
    printf("%d\n", (m * m.transpose() + m).colwise().sum().sum());
  }
}
