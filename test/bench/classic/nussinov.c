// The most base pairs that each stretch of an RNA strand can form without crossings. Either its ends
// pair up around the rest, or it splits in two. Partners differ in the lowest bit of their code.
#include "classic.h"
enum { N = SCALED(860) };

KERNEL kernel(int n, char base[DIM(n, N)], int pairs[DIM(n, N)][DIM(n, N)]) {
  for (int first = n - 2; first >= 0; first--)
    for (int last = first + 1; last < n; last++) {
      pairs[first][last] = pairs[first + 1][last - 1] + ((base[first] ^ base[last]) == 1);
      for (int cut = first; cut < last; cut++) {
        int split = pairs[first][cut] + pairs[cut + 1][last];
        pairs[first][last] = split > pairs[first][last] ? split : pairs[first][last];
      }
    }
}

int main(void) {
  const int n = SIZE(N);
  char *base = malloc(sizeof *base * n);
  for (long at = 0; at < n; at++) base[at] = at * 7 / 3 % 4;
  int *pairs = malloc(sizeof *pairs * n * n);
  for (long at = 0; at < n * n; at++) pairs[at] = 0;
  TIME(1, kernel(n, base, (void *)pairs));
  RESULT(pairs, n * n);
  FINISH();
}
