// The copy of a struct has no strides in the model, so every loop order seems as good for it.
// RUN: %clang %s --target=x86_64-linux-gnu -march=znver4 -S -o /dev/null -g -Rpass{,-missed}=polly-forward 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=interchanged
typedef struct { double re, im; } Complex;
enum { Z = 100, N = 256 };

// CHECK: left as it is: no other form is estimated to be faster
void damp(Complex (*restrict field)[N][N], Complex (*restrict copy)[N][N], double (*restrict factor)[N][N]) {
  for (int z = 0; z < Z; z++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) {
        field[z][y][x] = (Complex){field[z][y][x].re * factor[z][y][x], field[z][y][x].im * factor[z][y][x]};
        copy[z][y][x] = field[z][y][x];
      }
}
