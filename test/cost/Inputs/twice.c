// A function that is optimised, and then inlined in front of another nest.
struct Shape {
  int n, m, unused[8];
};

#ifdef FIRST
__attribute__((always_inline)) void first(struct Shape s, const double *a, double *total) {
  for (int j = 0; j < s.m; j++)
    for (int i = 0; i < s.n; i++) total[j] = total[j] / 2 + a[i * s.m + j];
}
#else
void first(struct Shape, const double *, double *);
volatile int calls;

#define FOUR(step) step step step step
__attribute__((noinline)) void both(int n, int m, const double *a, double *total, double *other) {
  if (n > 0) first((struct Shape){n, (int)a[4095] + m}, a, total);
  calls++;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      double t = other[j] + a[i * m + j];
      FOUR(FOUR(FOUR(t = t / 3 + 0.25; t = t / 3 + 0.25;)))
      other[j] = t;
    }
}

__attribute__((optnone, noinline)) int main(void) {
  static double a[4096], total[64], other[64];
  for (int size = 1; size <= 64; size *= 2) {
    both(size, size, a, total, other);
    both(size, size, a, total, a + 1);
  }
  return calls != 14;
}
#endif
