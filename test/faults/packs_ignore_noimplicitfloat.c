// DEFINE: %{flags} = --target=x86_64-linux-gnu -mavx2 -S %s
// RUN: %clang %{flags} -mno-implicit-float -o - | not grep '[xy]mm'
// RUN: %verdict --verdict=f:UnsupportedFunction %{flags} -mno-implicit-float
// RUN: %verdict --verdict=f:Optimised %{flags} && grep '[xy]mm' %t
// A noimplicitfloat function, as in an operating system's kernel, gains no vector registers.
int D[1000][1000], A[1000][1000];
void f(int n) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) {
      int up = D[i - 1][j], left = D[i][j - 1], least = up < left ? up : left, across = D[i - 1][j - 1] + A[i][j];
      D[i][j] = (least < across ? least : across) * 3 + 1;
    }
}
