// Bounds and bases in memory that the nest's stores might change.
// RUN: %same %force -mllvm -polly-forward-count %s 2>&1 | FileCheck %s
#define T int
#include "Inputs/arena.h"

struct Grid {
  int rows, cols;
  int *cells;
};

KERNEL void bounds(struct Grid *g, const int *b) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}}interchanged{{.*}} read once on entry
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped
  for (int j = 0; j < g->cols; j++)
    for (int i = 0; i < g->rows; i++) g->cells[i * g->cols + j] = b[i + j] & 3;
}

struct Image {
  unsigned char *pixels;
  int height, width;
};

KERNEL void bytes(struct Image *image) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} read once on entry
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped
  for (int x = 0; x < image->width; x++)
    for (int y = 0; y < image->height; y++) image->pixels[y * image->width + x] &= 0xfb;
}

int height, width;

KERNEL void globals(int *a) {
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} optimised: {{.*}} read once on entry
  // CHECK-DAG: :[[@LINE+2]]: the new code ran: 1{{$}}
  // CHECK-DAG: :[[@LINE+1]]: the original ran because arrays or rows overlapped
  for (int j = 0; j < width; j++)
    for (int i = 0; i < height; i++) a[i * width + j] = 0;
}

// The source reads nothing behind `inner` unless the outer loop runs.
KERNEL void behind_a_pointer(int n, struct Grid **inner, int *a) {
  // CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
  for (int j = 0; j < n; j++)
    for (int i = 0; i < (*inner)->rows; i++) a[i * n + j] += j;
}

KERNEL void shrinking(struct Grid *g, int *a) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} {{left as it is|only in part}}
  for (int j = 0; j < g->cols; j++)
    for (int i = 0; i < g->rows; i++) {
      a[i * 16 + j] += 1;
      g->rows -= a[i * 16 + j] & 1;
    }
}

DRIVER int main(void) {
  struct Grid grid = {9, 11, X}, *inside = (struct Grid *)(Z + 12), *some = &grid;
  CASE(bounds(&grid, Y));
  CASE(*inside = (struct Grid){2, 7, Z}, bounds(inside, Y), inside->cells = 0);

  struct Image image = {(unsigned char *)X, 9, 11}, *own = (struct Image *)Z;
  CASE(bytes(&image));
  CASE(*own = (struct Image){(unsigned char *)&own->height, 7, 6}, bytes(own), own->pixels = 0);

  CASE(height = 9, width = 11, globals(X));
  CASE(height = 9, width = 1, globals(&height));

  CASE(behind_a_pointer(9, &some, X));
  CASE(behind_a_pointer(0, 0, X));
  CASE(shrinking(&grid, X));
}
