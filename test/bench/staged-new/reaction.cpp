// Gray-Scott reaction and diffusion with closed walls, on vectors that are swapped. Float.
#include "staged.h"
#include <vector>

using Field = std::vector<float>;

KERNEL void kernel(int steps, int rows, int cols, Field &uField, Field &vField, Field &uSpare, Field &vSpare) {
  float *u = uField.data(), *v = vField.data(), *un = uSpare.data(), *vn = vSpare.data();
  auto laplace = [cols](const float *f, int at) { return f[at - cols] + f[at + cols] + f[at - 1] + f[at + 1] - 4 * f[at]; };
  for (int step = 0; step < steps; ++step) {
    for (int r = 1; r < rows - 1; ++r)
      for (int c = 1; c < cols - 1; ++c) {
        int at = r * cols + c;
        float reacts = u[at] * v[at] * v[at];
        un[at] = u[at] + 0.16f * laplace(u, at) - reacts + 0.035f * (1 - u[at]);
        vn[at] = v[at] + 0.08f * laplace(v, at) + reacts - 0.095f * v[at];
      }
    std::swap(u, un);
    std::swap(v, vn);
  }
}

int main() {
  SIZE(steps, 32); SIZE(rows, 2600); SIZE(cols, 2900);
  Field u(rows * cols), v(rows * cols);
  for (float &each : u) each = 0.5f + draw(100) * 0.005f;
  for (float &each : v) each = 0.1f + draw(100) * 0.002f;
  Field un = u, vn = v;
  TIME(1, kernel(steps, rows, cols, u, v, un, vn));
  digest(u.data(), sizeof(float) * u.size());
  digest(v.data(), sizeof(float) * v.size());
  FINISH();
}
