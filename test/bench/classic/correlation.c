// Pearson's correlation of each pair of columns: the dot products of the centred columns, scaled to length 1.
#include "classic.h"
enum { H = SCALED(600), W = SCALED(520) };

KERNEL kernel(int h, int w, double X[DIM(h, H)][DIM(w, W)], double R[DIM(w, W)][DIM(w, W)],
              double centre[DIM(w, W)], double length[DIM(w, W)]) {
  for (int c = 0; c < w; c++) {
    centre[c] = 0;
    for (int r = 0; r < h; r++)
      centre[c] += X[r][c];
    centre[c] /= h;
  }
  for (int c = 0; c < w; c++) {
    length[c] = 0;
    for (int r = 0; r < h; r++)
      length[c] += (X[r][c] - centre[c]) * (X[r][c] - centre[c]);
    length[c] = length[c] > 0 ? sqrt(length[c]) : 1;
  }
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++)
      X[r][c] = (X[r][c] - centre[c]) / length[c];
  for (int a = 0; a < w; a++) {
    R[a][a] = 1;
    for (int b = a + 1; b < w; b++) {
      R[a][b] = 0;
      for (int r = 0; r < h; r++)
        R[a][b] += X[r][a] * X[r][b];
      R[b][a] = R[a][b];
    }
  }
}

int main(void) {
  const int h = SIZE(H), w = SIZE(W);
  ARRAY(X, h * w);
  ARRAY(R, w * w);
  ARRAY(centre, w);
  ARRAY(length, w);
  TIME(1, kernel(h, w, (void *)X, (void *)R, centre, length));
  RESULT(R, w * w);
  FINISH();
}
