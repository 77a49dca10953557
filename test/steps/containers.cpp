// RUN: %same %s -std=c++20 --driver-mode=g++ | FileCheck %s
#include <cstdio>
#include <span>
#include <vector>

__attribute__((noinline)) void sums(size_t n, const std::vector<float> &in,
                                    std::vector<float> &out, std::span<char> &seen) {
  // The store of a char might change any pointer or size.
  // CHECK-DAG: containers.cpp:[[@LINE+1]]:{{.*}} loop nest optimised: {{.*}} interchanged
  for (size_t j = 0; j < n; j++) {
    float sum = 0;
    for (size_t i = 0; i < n; i++) sum += in[i * n + j];
    out[j] = sum;
    seen[j] = 1;
  }
}

struct Grids {
  int *from, *to;
};

// Polly takes two members of one struct to point to different arrays.
__attribute__((noinline)) void shift(Grids &g, int size, char *marks) {
  // CHECK-DAG: containers.cpp:[[@LINE+1]]:{{.*}} loop nest optimised: {{.*}} interchanged
  for (int j = 0; j < size; j++)
    for (int i = 0; i < size; i++) {
      g.to[i * 32 + j] = g.from[i * 32 + j] + 1;
      marks[i * 32 + j] = 1;
    }
}

__attribute__((optnone)) int main() {
  for (size_t n = 0; n < 20; n++) {
    std::vector<float> in(n * n), out(n);
    std::vector<char> flags(n);
    std::span<char> seen(flags);
    for (size_t i = 0; i < n * n; i++) in[i] = 1.0f / (1 + i % 11);
    sums(n, in, out, seen);
    sums(n, in, in, seen);
    for (size_t i = 0; i < n; i++) printf("%a %a\n", out[i], in[i]);
  }
  for (int apart : {0, 1, 31, 33, 1024}) {
    std::vector<int> cells(2100);
    Grids g{&cells[apart % 1024 ? 31 : 0], &cells[apart]};
    char marks[1024];
    shift(g, 20, marks);
    unsigned hash = 0;
    for (int cell : cells) hash = hash * 31 + cell;
    printf("%x\n", hash);
  }
}
