// Levenshtein distance with a three-way store.
#include "../classic/classic.h"
enum { N = SCALED(1300) };

KERNEL kernel(int n, char seq[DIM(n, N)], int table[DIM(n, N)][DIM(n, N)]) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) {
      int gap = table[i - 1][j] < table[i][j - 1] ? table[i - 1][j] : table[i][j - 1];
      if (seq[i] == seq[n - j])
        table[i][j] = table[i - 1][j - 1];
      else if (gap < table[i - 1][j - 1])
        table[i][j] = gap + 1;
      else
        table[i][j] = table[i - 1][j - 1] + 1;
    }
}

int main(void) {
  const int n = SIZE(N);
  char *seq = malloc(sizeof *seq * n);
  for (long at = 0; at < n; at++) seq[at] = at * 7 / 3 % 4;
  int *table = malloc(sizeof *table * n * n);
  for (long at = 0; at < n * n; at++) table[at] = 0;
  TIME(20, kernel(n, seq, (void *)table));
  RESULT(table, n * n);
  FINISH();
}
