// Threads get copies of a work array that each iteration fills before it reads it. The array
// itself ends as the last iteration leaves it.
// DEFINE: %{threads} = %s -march=native -mllvm -polly-parallel %force
// RUN: rm -rf %t.plans && mkdir %t.plans
// RUN: %same %{threads} -lgomp | grep 'nest optimised' > %t.remarks
// RUN: FileCheck %s --implicit-check-not='private work' < %t.remarks
// RUN: for count in 1 2 7 40; do env OMP_NUM_THREADS=$count %t | diff - %t.expected || exit; done
// RUN: %same %{threads} -mllvm -polly-omp-backend=LLVM -fopenmp=libomp | grep 'private work'
// RUN: %clang %{threads} -mllvm -polly-forward-max-scratch=0 -Rpass=polly-forward -c -o %t.o 2>&1 | not grep 'private work'

// The plan comes back.
// RUN: %clang %{threads} -g -c -o %t.o -mllvm -polly-forward-export-plan=%t.plans
// RUN: %clang %{threads} -g -c -o %t.again.o -mllvm -polly-forward-import-plan=%t.plans
// RUN: cmp %t.o %t.again.o

// The verifier refuses copies to a neighbour.
// RUN: sed -i 's/^teams: \[$/&\n  {loop: L0, divide: [L0], private: [x]},\n]/; /^teams/q' %t.plans/*ends_with_older_rows*
// RUN: not %clang %{threads} -g -c -o %t.o -mllvm -polly-forward-import-plan=%t.plans 2>&1 | grep 'the last iteration leaves as it is'
#include "check.h"

#define ROWS(fill, use)                                                        \
  for (int i = 0; i < n; i++) {                                                \
    fill;                                                                      \
    for (int j = 0; j < m; j++) use;                                           \
  }
#define SUMS(first, end)                                                       \
  for (int j = first; j < end; j++) {                                          \
    x[j] = 0;                                                                  \
    for (int k = 0; k < m; k++) x[j] += A[i][k] * B[k][j];                     \
  }

KERNEL(in_place) {
  // CHECK: :[[@LINE+1]]:{{.*}} run in parallel with private work arrays
  ROWS(SUMS(0, m), A[i][j] = x[j])
}

KERNEL(growing) {
  // CHECK: :[[@LINE+1]]:{{.*}} run in parallel with private work arrays
  ROWS(SUMS(0, i + 1), if (j <= i) C[i][j] = x[i - j])
}

// The array begins between two pairs, and its copies do not.
typedef struct {
  _Alignas(16) double first;
  double second;
} Pair;
__attribute__((noinline)) static void turn(long n, long m, double (*restrict rows)[R], double *restrict work) {
  // CHECK: :[[@LINE+1]]:{{.*}} run in parallel with private work arrays
  for (long i = 0; i < n; i++) {
    for (long j = 0; j < 2 * m; j++) work[1 + j] = rows[i][j] / 3;
    for (long j = 0; j < m; j++) {
      Pair *pair = (Pair *)(work + 1 + 2 * (m - 1 - j));
      rows[i][2 * j] = pair->first / 7, rows[i][2 * j + 1] = pair->second / 9;
    }
  }
}
void (*volatile hidden_turn)(long, long, double (*)[R], double *) = turn;
KERNEL(aligned_pairs) { hidden_turn(n, m / 2, A, x + 1); }

KERNEL(reads_what_was_there) { ROWS(SUMS(1, m), A[i][j] = x[m - 1 - j]) }

KERNEL(reads_the_last_row) { ROWS(for (int j = 0; j < m; j++) C[i][j] = x[j]; SUMS(0, m), A[i][j] = x[j]) }

KERNEL(ends_with_older_rows) { ROWS(SUMS(i, m), if (j >= i) A[i][j] = x[j]) }

KERNEL(fills_on_data) {
  ROWS(for (int j = 0; j < m; j++) if (B[i][j] > 1) x[j] = A[i][j], C[i][j] = x[m - 1 - j])
}
