// Exact reductions: how many pixels of two images differ, and in which bits, column after column.
#include "respelled.h"
enum { H = SCALED(600), W = SCALED(700) };
#define EACH_ROW for (int y = 0; y < h; y++)
#define EACH_COLUMN for (int x = 0; x < w; x++)

KERNEL kernel(int h, int w, const unsigned *a, const unsigned *b, unsigned *result) {
  unsigned count = 0, bits = 0;
  SPELLED(EACH_COLUMN EACH_ROW, EACH_ROW EACH_COLUMN) {
    count += a[y * w + x] != b[y * w + x];
    bits |= a[y * w + x] ^ b[y * w + x];
  }
  result[0] = count, result[1] = bits;
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  INTEGERS(unsigned, a, h * w, 9000);
  INTEGERS(unsigned, b, h * w, 8000);
  unsigned result[2];
  TIME(300, kernel(h, w, a, b, result));
  RESULT(result, 2);
  FINISH();
}
