#include <stdio.h>

// Each column of out is the running sum of that column of in, weighted.
__attribute__((noinline))
void running_sums(int rows, int cols, const float *restrict weight,
                  const float *restrict in, float *restrict out) {
  for (int j = 0; j < cols; j++) {
    float scale = 2 * weight[j];
    float sum = 0;
    for (int i = 0; i < rows; i++) {
      sum += scale * in[i * cols + j];
      out[i * cols + j] = sum;
    }
  }
}

float weight[1000], in[1000 * 1000], out[1000 * 1000];
volatile int size = 1000;

int main(void) {
  for (int i = 0; i < 1000 * 1000; i++)
    in[i] = weight[i % 1000] = i % 7;
  for (int round = 0; round < 200; round++)
    running_sums(size, size, weight, in, out);
  printf("%.0f\n", out[1000 * 1000 - 2]);
}
