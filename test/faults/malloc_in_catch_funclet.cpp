// RUN: %clang --target=x86_64-pc-windows-msvc -S %s -o - | FileCheck %s
// RUN: %verdict --verdict=UnsupportedFunction --target=x86_64-pc-windows-msvc -S %s
// CHECK: "?catch${{.*}}":
// CHECK-NOT: malloc
// CHECK: add{{[sp]}}d
// CHECK: retq
// A call in a funclet needs its "funclet" bundle, or WinEHPrepare makes it unreachable.
// The handler must keep its additions, and its return.
void risky();
void f(int rows, int cols, double *__restrict a, double *__restrict o) {
  try {
    risky();
  } catch (...) {
    for (int j = 0; j < cols; j++) {
      double sum = 0;
      for (int i = 0; i < rows; i++) sum += a[i * cols + j];
      o[j] += 2 * sum;
    }
  }
}
