// With constant sizes LLVM does more for the source, and no test at run time protects a plan.
// RUN: %clang %s --target=x86_64-linux-gnu -march=znver4 -S -o %t.s -g -Rpass{,-missed}=polly-forward 2>&1 | FileCheck %s
// Asking for remarks changes no decision.
// RUN: %clang %s --target=x86_64-linux-gnu -march=znver4 -S -o %t.quiet.s -g
// RUN: cmp %t.s %t.quiet.s

// It puts vectors of narrow elements together from a column.
void assembled(const short *restrict a, const short *restrict b, short *restrict c) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 0; i < 40; i++)
    for (int j = 0; j < 512; j++) c[i * 512 + j] += a[j * 40 + i] * b[i * 512 + j];
}

// It unrolls the vector loop, and gathers the column once for all j.
void hoisted(const unsigned *restrict a, const unsigned *restrict b, unsigned *restrict c) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 0; i < 60; i++)
    for (int j = 0; j <= i && j < 25; j++) {
      unsigned s = 0;
      for (int k = 0; k < 256; k++) s += a[k * 60 + i] * b[j * 256 + k];
      c[i * 25 + j] = s;
    }
}

// Each short row would wait for the masked store of the one before; long rows do not.
#define ROWS(m)                                                                \
  for (int j = 0; j < m; j++)                                                  \
    for (int i = 1; i < 80; i++)                                               \
      if (a[i * m + j] != 0) c[i * m + j] = (c[(i - 1) * m + j] + 1) / (2 + a[i * m + j]);
// CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
void short_rows(const double *a, double *c) { ROWS(16) }
// CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}}interchanged
void long_rows(const double *a, double *c) { ROWS(400) }

// It unrolls the outer loop. Fusing the copies would not repay an order that divides in scalars.
void copies(const double *a, const double *b, double *c) {
  for (int i = 0; i < 3; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
    for (int k = 0; k < 700; k++)
      for (int j = 0; j < 1024; j++) c[i * 1024 + j] += a[i * 700 + k] / (b[j * 1400 + 2 * k] + 2);
}

// It unrolls the rows of four and packs them, which no loop of ours would beat.
void four_columns(const float *restrict a, const float *restrict b, float *restrict c) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 0; i < 16; i++)
    for (int k = 0; k < 13; k++)
      for (int j = 0; j < 4; j++) {
        float v = (a[k * 16 + i] - b[k * 4 + j]) * (a[k * 16 + i] - b[k * 4 + j]);
        c[i * 4 + j] = v < c[i * 4 + j] ? v : c[i * 4 + j];
      }
}

// It keeps a row of one vector in a register, if nothing can overlap it.
#define TOTALS                                                                 \
  for (int i = 0; i < 1000; i++)                                               \
    for (int j = 0; j < 64; j++) y[j] += a[i * 64 + j] * x[i];
// CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
void row_in_a_register(const char *a, const char *x, char *restrict y) { TOTALS }
// CHECK: :[[@LINE+1]]:{{.*}} run in vector lanes
void row_in_memory(const char *a, const char *x, char *y) { TOTALS }

// It unrolls rows of narrow elements, and packs dozens of the copies at once.
void narrow_copies(const short *restrict a, const short *restrict b, short *restrict c) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 0; i < 1024; i++)
    for (int k = 0; k < 9; k++)
      for (int j = 0; j < 32; j++)
        c[i * 32 + j] += (a[i * 9 + k] - b[k * 32 + j]) * (a[i * 9 + k] - b[k * 32 + j]);
}

// It unrolls the short loop, and runs the six copies under masks.
void masked_copies(const float *restrict a, const float *restrict b, float *restrict c) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int j = 0; j < 512; j++)
    for (int i = 0; i < 6; i++)
      if (a[j * 6 + i] != 0) c[i * 512 + j] += a[j * 6 + i] * b[i * 512 + j];
}

// Few packed lanes of bytes gain less than their price.
void narrow_skew(unsigned char *c) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 1; i < 16; i++)
    for (int j = 1; j < 99; j++)
      c[i * 100 + j] = (c[(i - 1) * 100 + j + 1] + c[i * 100 + j - 1] + c[i * 100 + j] + c[i * 100 + j + 1] +
                        c[(i + 1) * 100 + j + 1]) >> 2;
}

// It holds the rows of b in registers, which is all that jammed rows would gain.
#define FEW_ROWS                                                               \
  for (int i = 0; i < 64; i++)                                                 \
    for (int k = 0; k < 4; k++)                                                \
      for (int j = 0; j < 128; j++) c[i * 128 + j] += a[i * 4 + k] * b[k * 128 + j];
// CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
void held_rows(const short *restrict a, const short *restrict b, short *restrict c) { FEW_ROWS }

// It takes 48 of the 49 bytes of a column in three short vectors.
void short_vectors(const unsigned char *a, const unsigned char *b, unsigned char (*c)[133]) {
  // CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
  for (int i = 0; i < 128; i++)
    for (int j = i; j < 132; j++) {
      unsigned char s = 0;
      for (int k = 0; k < 49; k++) s += a[k * 128 + i] * b[j * 49 + k];
      c[i][j - i] = s;
    }
}

// It holds the row of a filter too. Only jammed rows add to that, as they share the window.
#define FILTER(m, taps)                                                        \
  for (int i = 0; i < 128; i++)                                                \
    for (int k = 0; k < taps; k++)                                             \
      for (int j = 0; j < m; j++) c[i * m + j] += b[k] * a[(i + k) * m + j];
// CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
void filter_in_lanes(const float *restrict a, const float *restrict b, float *restrict c) { FILTER(128, 31) }
// CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}} jammed
void filter_in_blocks(const short *restrict a, const short *restrict b, short *restrict c) { FILTER(256, 64) }

// It vectorises stores under masks that lie a whole row apart, as no load of the loop reaches them. Nearer ones are reached.
#define PLANES(apart)                                                          \
  for (int j = 0; j < 2032; j++)                                               \
    for (int i = 0; i < 2; i++)                                                \
      if (a[j * 2 + i] != 0) c[i * apart + j] += a[j * 2 + i] / (x[j] + 2);
// CHECK: :[[@LINE+1]]:{{.*}} no other form is estimated to be faster
void planes(const double *restrict a, const double *restrict x, double *restrict c) { PLANES(2032) }
// CHECK: :[[@LINE+1]]:{{.*}} optimised: {{.*}}distributed
void near_planes(const double *restrict a, const double *restrict x, double *restrict c) { PLANES(2) }
