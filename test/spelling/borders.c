// The interior is split from the border, also where there is no interior.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#include "Inputs/arena.h"

static int clamp(int i, int n) { return i < 0 ? 0 : i >= n ? n - 1 : i; }
static int mirror(int i, int n) { return i < 0 ? -i - 1 : i >= n ? 2 * n - 1 - i : i; }

KERNEL void clamped(int h, int w, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} split into interior and border
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: {{[1-9]}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped: 1
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      out[y * w + x] = in[clamp(y - 2, h) * w + x] + 3 * in[y * w + clamp(x - 2, w)] +
                       5 * in[clamp(y + 1, h) * w + clamp(x + 2, w)];
}

KERNEL void mirrored(int h, int w, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} split into interior and border
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[1-9]}}
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      out[y * w + x] = in[y * w + mirror(x - 2, w)] - in[y * w + mirror(3 * x - 5, w)];
}

KERNEL void wrapped(int h, int w, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} split into interior and border
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[1-9]}}
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      out[y * w + x] = in[y * w + (x + 1) % w] - in[(y + h - 1) % h * w + (x + w - 1) % w];
}

// With fewer than three columns the subscript wraps around more than once.
KERNEL void wrapped_far(int h, int w, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}} split into interior and border
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[1-9]}}
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) out[y * w + x] = in[y * w + (x + 3) % w];
}

KERNEL void padded(int h, int w, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[1-9]}}
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      T sum = 0;
      for (int d = -2; d <= 2; d += 2)
        if ((unsigned)(x + d) < (unsigned)w) sum += in[y * w + x + d];
      out[y * w + x] = sum;
    }
}

// Several iterations store to the last element of a row, in their order.
KERNEL void clamped_store(int h, int w, T *out, const T *in) {
  // CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: {{[1-9]}}
  for (int x = 0; x < w; x++)
    for (int y = 0; y < h; y++) {
      T *to = &out[y * w + clamp(x + 2, w)];
      *to = *to / 3 + in[y * w + x];
    }
}

DRIVER int main(void) {
  void (*kernels[])(int, int, T *, const T *) = {clamped,     mirrored, wrapped,
                                                 wrapped_far, padded,   clamped_store};
  int sizes[] = {1, 2, 3, 4, 5, 21};
  for (int k = 0; k < 6; k++)
    for (int i = 0; i < 36; i++) CASE(kernels[k](sizes[i / 6], sizes[i % 6], X, Y));
  CASE(clamped(9, 11, X, X));
}
