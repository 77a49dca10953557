// Harris corners: two gradients, three products, and a response over their 3 by 3 sums. Five arrays from new[].
#include "staged.h"

KERNEL void kernel(int h, int w, const float *image, float *response) {
  float *gx = new float[h * w], *gy = new float[h * w];
  float *xx = new float[h * w], *yy = new float[h * w], *xy = new float[h * w];
  for (int y = 1; y < h - 1; y++)
    for (int x = 1; x < w - 1; x++) {
      gx[y * w + x] = image[y * w + x + 1] - image[y * w + x - 1];
      gy[y * w + x] = image[(y + 1) * w + x] - image[(y - 1) * w + x];
    }
  for (int y = 1; y < h - 1; y++)
    for (int x = 1; x < w - 1; x++) {
      xx[y * w + x] = gx[y * w + x] * gx[y * w + x];
      yy[y * w + x] = gy[y * w + x] * gy[y * w + x];
      xy[y * w + x] = gx[y * w + x] * gy[y * w + x];
    }
  for (int y = 2; y < h - 2; y++)
    for (int x = 2; x < w - 2; x++) {
      float a = 0, b = 0, c = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
          a += xx[(y + dy) * w + x + dx];
          b += yy[(y + dy) * w + x + dx];
          c += xy[(y + dy) * w + x + dx];
        }
      response[y * w + x] = a * b - c * c - 0.04f * (a + b) * (a + b);
    }
  delete[] gx, delete[] gy, delete[] xx, delete[] yy, delete[] xy;
}

int main() {
  SIZE(h, 2400); SIZE(w, 3700);
  ARRAY(float, image, h * w, draw(256) / 255.0f);
  ARRAY(float, response, h * w, 1);
  TIME(4, kernel(h, w, image, response));
  RESULT(response, h * w);
  FINISH();
}
