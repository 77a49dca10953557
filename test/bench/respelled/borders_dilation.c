// Borders: the brightest pixel of each window, skipping what lies outside. The clean form has a black frame.
#include "respelled.h"
enum { H = SCALED(400), W = SCALED(500), RADIUS = 2 };

KERNEL kernel(int h, int w, int pitch, int radius, const float *in, float *out) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      float most = 0;
      for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
          if (SPELLED(y + dy >= 0 && y + dy < h && x + dx >= 0 && x + dx < w, 1)) {
            float value = in[(y + dy + radius) * pitch + x + dx + radius];
            most = value > most ? value : most;
          }
      out[y * w + x] = most;
    }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W), radius = SIZE(RADIUS), pitch = w + 2 * radius;
  FLOATS(out, h * w);
  float *in = calloc((h + 2 * radius) * pitch, sizeof *in);
  for (int at = 0; at < h * w; at++) in[(at / w + radius) * pitch + at % w + radius] = out[at];
  TIME(25, kernel(h, w, pitch, radius, in, out));
  RESULT(out, h * w);
  FINISH();
}
