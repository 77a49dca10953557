// Shortest paths between all pairs.
#include "classic.h"
enum { N = SCALED(460) };

KERNEL kernel(int n, int path[DIM(n, N)][DIM(n, N)]) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        path[i][j] = path[i][j] < path[i][k] + path[k][j] ? path[i][j] : path[i][k] + path[k][j];
}

int main(void) {
  const int n = SIZE(N);
  int *path = malloc(sizeof *path * n * n);
  for (long at = 0; at < n * n; at++) path[at] = 1 + at * 7919 % 997;
  TIME(1, kernel(n, (void *)path));
  RESULT(path, n * n);
  FINISH();
}
