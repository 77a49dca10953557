// One case of a tile's first row is (-m - 2) / 3. isl calls that division exact, but it is also
// computed for tiles with nothing in them, where it leaves a remainder. It must not be poison.
// DEFINE: %{tiles} = %force -march=native -fno-strict-aliasing -mllvm -polly-forward-sweep-tile=3
// RUN: %same %s -O2 %{tiles} | grep 'tiled in time'
// RUN: %same %s -O2 %{tiles} -mllvm -polly-parallel -lgomp
#include <stdio.h>

__attribute__((noinline)) void rotate(int n, int m, int steps, double (*u)[m][m], double (*v)[m][m],
                                      double (*w)[m][m]) {
  for (int t = steps; t > 0; t--) {
    for (int i = 1; i < n - 1; i++)
      for (int j = m - 2; j >= 1; j--)
        for (int k = m - 2; k >= 1; k--)
          w[i][j][k] = (u[i][j - 1][k] + u[i + 1][j + 1][k + 1] + u[i + 1][j - 1][k]) * 0.25;
    for (int i = 0; i < n; i++)
      for (int k = 0; k < m; k++) w[i][0][k] = w[i][1][k], w[i][m - 1][k] = w[i][m - 2][k];
    void *old = u;
    u = v, v = w, w = old;
  }
}

__attribute__((optnone)) int main(void) {
  static double grids[3][1000];
  for (int size = 0; size < 7 * 7 * 13; size++) {
    for (int i = 0; i < 3000; i++) grids[i / 1000][i % 1000] = i % 17;
    rotate(3 + size % 7, 3 + size / 7 % 7, size / 49, (void *)grids[0], (void *)grids[1], (void *)grids[2]);
    double sum = 0;
    for (int i = 0; i < 3000; i++) sum += grids[i / 1000][i % 1000] * (i + 1);
    printf("%a\n", sum);
  }
}
