// Members: bytes are accumulated down each column. A byte store may change any member.
#include "respelled.h"
enum { H = SCALED(500), W = SCALED(700) };
struct Image { int height, width; unsigned char *pixels; };

KERNEL kernel(const struct Image *in, struct Image *out) {
#ifdef CLEAN
  struct Image from = *in, to = *out;
  in = &from, out = &to;
#endif
  for (int x = 0; x < out->width; x++)
    for (int y = 1; y < out->height; y++)
      out->pixels[y * out->width + x] = out->pixels[(y - 1) * out->width + x] + in->pixels[y * in->width + x];
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  INTEGERS(unsigned char, in, h * w, 256);
  INTEGERS(unsigned char, out, h * w, 7);
  TIME(200, kernel(&(struct Image){h, w, in}, &(struct Image){h, w, out}));
  RESULT(out, h * w);
  FINISH();
}
