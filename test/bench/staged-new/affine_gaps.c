// Local alignment with a cost for opening a gap and one for extending it. Three tables of shorts.
#include "staged.h"

static inline short most(short a, short b) { return a > b ? a : b; }

KERNEL int kernel(int n, int m, const unsigned char *a, const unsigned char *b, short score[restrict n + 1][m + 1],
                  short across[restrict n + 1][m + 1], short down[restrict n + 1][m + 1]) {
  short best = 0;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++) {
      across[i][j] = most(across[i][j - 1] - 1, score[i][j - 1] - 5);
      down[i][j] = most(down[i - 1][j] - 1, score[i - 1][j] - 5);
      short paired = score[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 2 : -3);
      score[i][j] = most(most(paired, 0), most(across[i][j], down[i][j]));
      best = most(best, score[i][j]);
    }
  return best;
}

int main(void) {
  SIZE(n, 1500); SIZE(m, 1700);
  long cells = (n + 1L) * (m + 1);
  ARRAY(unsigned char, a, n, draw(4));
  ARRAY(unsigned char, b, m, draw(4));
  ARRAY(short, score, cells, 0);
  ARRAY(short, across, cells, -9);
  ARRAY(short, down, cells, -9);
  TIME(40, hash += kernel(n, m, a, b, (void *)score, (void *)across, (void *)down));
  RESULT(score, cells);
  FINISH();
}
