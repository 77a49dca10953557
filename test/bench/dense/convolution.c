// A layer of 3 by 3 filters with a bias and a clamp, channels first.
#define ORDER 112
#include "dense.h"

KERNEL kernel(int outputs, int inputs, int h, int w, float in[inputs][h + 2][w + 2],
              float filter[outputs][inputs][3][3], const float *bias, float out[outputs][h][w]) {
  for (int o = 0; o < outputs; o++)
    for (int y = 0; y < h; y++)
      for (int x = 0; x < w; x++) {
        float sum = bias[o];
        for (int c = 0; c < inputs; c++)
          for (int dy = 0; dy < 3; dy++)
            for (int dx = 0; dx < 3; dx++)
              sum += filter[o][c][dy][dx] * in[c][y + dy][x + dx];
        out[o][y][x] = sum < 0 ? 0 : sum > 6 ? 6 : sum;
      }
}

int main(void) {
  const int outputs = SIZE(128), inputs = SIZE(64), n = SIZE(N);
  VALUES(float, in, inputs * (n + 2) * (n + 2), 23, 0.043);
  VALUES(float, filter, outputs * inputs * 9, 19, 0.053);
  FLOATS(bias, outputs);
  FLOATS(out, outputs * n * n);
  MEASURE(out, outputs * n * n, , kernel(outputs, inputs, n, n, (void *)in, (void *)filter, bias, (void *)out));
  REPORT();
}
