// The frame of these tests. CASE fills the arrays, runs a statement, and prints
// a hash of all that it left. Each array has room on both sides.
#include <stdio.h>

#define KERNEL __attribute__((noinline))
// The kernels must not see their arguments.
#define DRIVER __attribute__((optnone, noinline))
#define CASE(...) (fill(), (__VA_ARGS__), show(#__VA_ARGS__))

#ifndef T
#define T double
#endif
enum { ROOM = 2048, ROWS = 32, ROW = 40 };
static T arena[3][2 * ROOM];
static T *const X = arena[0] + ROOM, *const Y = arena[1] + ROOM, *const Z = arena[2] + ROOM;
// Rows of X, Y and Z, which are not in the order of their addresses.
static T *XRows[ROWS], *YRows[ROWS], *ZRows[ROWS];

DRIVER static void fill(void) {
  for (int i = 0; i < 6 * ROOM; i++)
    arena[i / (2 * ROOM)][i % (2 * ROOM)] = (T)(1 + i * 7919 % 101) / ((T)1 / 2 ? 7 : 1);
  for (int i = 0; i < ROWS; i++) {
    int start = i * 7 % ROWS * ROW;
    XRows[i] = X + start, YRows[i] = Y + start, ZRows[i] = Z + start;
  }
}

DRIVER static void show(const char *label) {
  unsigned long hash = 0;
  for (unsigned i = 0; i < sizeof arena; i++)
    hash = (hash ^ hash >> 29) * 1000003 + ((unsigned char *)arena)[i];
  printf("%s: %lx\n", label, hash);
}
