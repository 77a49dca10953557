// Shortest distances between all pairs, admitting one more intermediate vertex at a time.
#include "classic.h"
enum { N = SCALED(460) };

KERNEL kernel(int n, int distance[DIM(n, N)][DIM(n, N)]) {
  for (int via = 0; via < n; via++)
    for (int from = 0; from < n; from++)
      for (int to = 0; to < n; to++) {
        int detour = distance[from][via] + distance[via][to];
        distance[from][to] = detour < distance[from][to] ? detour : distance[from][to];
      }
}

int main(void) {
  const int n = SIZE(N);
  int *distance = malloc(sizeof *distance * n * n);
  for (long at = 0; at < n * n; at++) distance[at] = 1 + at * 7919 % 997;
  TIME(1, kernel(n, (void *)distance));
  RESULT(distance, n * n);
  FINISH();
}
