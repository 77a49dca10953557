// The cost of an optimal binary search tree, by rising length of the key range. Float, counted from one.
#include "staged.h"

KERNEL void kernel(int n, const float *below, float cost[n + 2][n + 1]) {
  for (int length = 1; length <= n; length++)
    for (int first = 1; first <= n - length + 1; first++) {
      int last = first + length - 1;
      float best = 1e30f;
      for (int root = first; root <= last; root++) {
        float sides = cost[first][root - 1] + cost[root + 1][last];
        best = sides < best ? sides : best;
      }
      cost[first][last] = best + (below[last] - below[first - 1]);
    }
}

int main(void) {
  SIZE(n, 1300);
  ARRAY(float, below, n + 1, at * 10 + draw(10));
  ARRAY(float, cost, (n + 2) * (n + 1), 0);
  TIME(1, kernel(n, below, (void *)cost));
  RESULT(cost, (n + 2) * (n + 1));
  FINISH();
}
