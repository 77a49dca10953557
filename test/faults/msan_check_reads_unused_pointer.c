// RUN: %verdict --verdict=f:Optimised %s -fsanitize=memory
// RUN: %t | grep -x ok
// The run-time check must not branch on a value that the source never uses, which may be undefined.
#include <stdio.h>
#include <stdlib.h>
enum { N = 300 };
struct job { int rows, cols; double (*extra)[N]; };
double A[N][N];
char wanted[N][N];
__attribute__((noinline)) void f(const struct job *p, double (*a)[N]) {
  int rows = p->rows, cols = p->cols;
  double (*extra)[N] = p->extra;
  for (int j = 0; j < cols; j++)
    for (int i = 0; i < rows; i++) {
      a[i][j] += 1;
      if (wanted[i][j]) a[i][j] += extra[i][j];
    }
}
int main(void) {
  struct job *volatile p = malloc(sizeof *p);
  p->rows = p->cols = N; // extra stays unset, and unused
  f(p, A);
  puts(A[1][1] == 1 ? "ok" : "WRONG");
}
