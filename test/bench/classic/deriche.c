// Deriche's recursive smoothing filter, both ways along the rows and then the columns.
#include "classic.h"
enum { H = SCALED(720), W = SCALED(1080) };

KERNEL kernel(int h, int w, double alpha, float in[DIM(h, H)][DIM(w, W)],
              float out[DIM(h, H)][DIM(w, W)], float causal[DIM(h, H)][DIM(w, W)],
              float anti[DIM(h, H)][DIM(w, W)]) {
  float e = expf(-alpha), gain = (1 - e) * (1 - e) / (1 + 2 * alpha * e - e * e);
  float a0 = gain, a1 = gain * e * (alpha - 1), a2 = gain * e * (alpha + 1), a3 = -gain * e * e;
  float b1 = 2 * e, b2 = -e * e;
  for (int i = 0; i < h; i++) {
    float x1 = 0, y1 = 0, y2 = 0;
    for (int j = 0; j < w; j++) {
      causal[i][j] = a0 * in[i][j] + a1 * x1 + b1 * y1 + b2 * y2;
      x1 = in[i][j];
      y2 = y1;
      y1 = causal[i][j];
    }
  }
  for (int i = 0; i < h; i++) {
    float x1 = 0, x2 = 0, y1 = 0, y2 = 0;
    for (int j = w - 1; j >= 0; j--) {
      anti[i][j] = a2 * x1 + a3 * x2 + b1 * y1 + b2 * y2;
      x2 = x1;
      x1 = in[i][j];
      y2 = y1;
      y1 = anti[i][j];
    }
  }
  for (int i = 0; i < h; i++)
    for (int j = 0; j < w; j++)
      out[i][j] = causal[i][j] + anti[i][j];
  for (int j = 0; j < w; j++) {
    float x1 = 0, y1 = 0, y2 = 0;
    for (int i = 0; i < h; i++) {
      causal[i][j] = a0 * out[i][j] + a1 * x1 + b1 * y1 + b2 * y2;
      x1 = out[i][j];
      y2 = y1;
      y1 = causal[i][j];
    }
  }
  for (int j = 0; j < w; j++) {
    float x1 = 0, x2 = 0, y1 = 0, y2 = 0;
    for (int i = h - 1; i >= 0; i--) {
      anti[i][j] = a2 * x1 + a3 * x2 + b1 * y1 + b2 * y2;
      x2 = x1;
      x1 = out[i][j];
      y2 = y1;
      y1 = anti[i][j];
    }
  }
  for (int i = 0; i < h; i++)
    for (int j = 0; j < w; j++)
      out[i][j] = causal[i][j] + anti[i][j];
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  FLOATS(in, h * w);
  FLOATS(out, h * w);
  FLOATS(causal, h * w);
  FLOATS(anti, h * w);
  TIME(8, kernel(h, w, 0.25, (void *)in, (void *)out, (void *)causal, (void *)anti));
  RESULT(out, h * w);
  FINISH();
}
