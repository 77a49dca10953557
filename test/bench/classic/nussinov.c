// The most base pairs that an RNA sequence can form without crossings.
#include "classic.h"
enum { N = SCALED(860) };

KERNEL kernel(int n, char seq[DIM(n, N)], int table[DIM(n, N)][DIM(n, N)]) {
#define BETTER(score) table[i][j] = table[i][j] >= (score) ? table[i][j] : (score)
  for (int i = n - 1; i >= 0; i--)
    for (int j = i + 1; j < n; j++) {
      BETTER(table[i][j - 1]);
      BETTER(table[i + 1][j]);
      if (i < j - 1)
        BETTER(table[i + 1][j - 1] + (seq[i] + seq[j] == 3));
      for (int k = i + 1; k < j; k++)
        BETTER(table[i][k] + table[k + 1][j]);
    }
}

int main(void) {
  const int n = SIZE(N);
  char *seq = malloc(sizeof *seq * n);
  for (long at = 0; at < n; at++) seq[at] = at * 7 / 3 % 4;
  int *table = malloc(sizeof *table * n * n);
  for (long at = 0; at < n * n; at++) table[at] = 0;
  TIME(1, kernel(n, seq, (void *)table));
  RESULT(table, n * n);
  FINISH();
}
