// Calls that do not keep a nest from being optimised.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"
#include <errno.h>
#include <math.h>

// Only ERANGE can be set, so any order will do.
KERNEL void one_error(int n, T *restrict out, const T *restrict in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 625{{$}}
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) out[i * n + j] = exp(1 / in[i * n + j] - 1000 * in[i * n + j]);
}

// log sets ERANGE at 0 and EDOM below it. The last call that fails decides.
KERNEL void either_error(int n, T *restrict out, const T *restrict in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 625{{$}}
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      T sum = 0;
      for (int k = 0; k < n; k++) sum += in[k * n + i] * in[k * n + j];
      out[i * n + j] = log((1 + sum * sum) * in[i * n + j]) > 3;
    }
}

// The results are not even used.
KERNEL void two_functions(int n, T *restrict out, const T *restrict in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 625{{$}}
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      out[i * n + j] += in[i * n + j];
      (void)sqrt(in[i * n + j]);
      (void)exp(1000 - 10000 * in[j * n + i] * in[j * n + i]);
    }
}

KERNEL void into_errno(int n, int *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 1
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) *out += sqrt(in[i * n + j] - 5) > 1;
}

__attribute__((const, noinline)) T weight(T x) { return x * x + 1; }

KERNEL void pure(int n, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) out[i * n + j] += weight(in[i * n + j]);
}

KERNEL T ticket(void) {
  static T next;
  return next++;
}

KERNEL void impure(int n, T *out) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} left as it is: {{.*}} the callee is 'ticket'
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) out[i * n + j] += ticket();
}

// In C this array is of variable length, so the body saves the stack.
KERNEL void saves_the_stack(int n, T *out, const T *in) {
  const int two = 2;
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < n; j++) {
    T sums[two];
    sums[0] = sums[1] = 0;
    for (int i = 0; i < n; i++) sums[0] += in[i * n + j], sums[1] += in[i];
    out[j] = sums[0] * sums[1];
  }
}

static void add_row(int m, T *restrict to, const T *restrict from) {
  for (int j = 0; j < m; j++) to[j] += from[j];
}

// What restrict promises holds within one call, not between two.
KERNEL void restrict_helper(int n, int m, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 1
  for (int i = 0; i < n; i++) add_row(m, out + i * m, in + i * m);
}

DRIVER int main(void) {
  void (*kernels[])(int, T *restrict, const T *restrict) = {one_error, either_error,
                                                            two_functions};
  for (int k = 0; k < 3; k++) {
    fill();
    for (int places = 0; places < 25 * 25; places++) {
      for (int i = 0; i < 25; i++) Y[i] = 0.5;
      Y[places / 25] = 0, Y[places % 25] = -1;
      errno = 0;
      kernels[k](5, X, Y);
      printf("%d ", errno);
    }
    show("errno");
  }
  int count = 0;
  CASE(into_errno(9, &count, Y), X[0] = count);
  CASE(errno = 0, into_errno(9, &errno, Y), X[0] = errno);
  CASE(pure(9, X, Y));
  CASE(impure(9, X));
  CASE(saves_the_stack(9, X, Y));
  CASE(restrict_helper(9, 11, X, Y));
  CASE(restrict_helper(9, 11, X + 11, X));
}
