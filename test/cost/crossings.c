// Threads leave a cached matrix alone if they would pass it between cores for little work.
// RUN: rm -rf %t.plans && mkdir %t.plans
// RUN: %clang %s --target=x86_64-linux-gnu -march=znver4 -mllvm -polly-parallel -g -S -o %t.s -mllvm -polly-forward-export-plan=%t.plans
// RUN: grep -h divide: %t.plans/*.both_ways.* | FileCheck %s --check-prefix=LARGE
// RUN: grep -h divide: %t.plans/*.around_a_call.* | FileCheck %s --check-prefix=LARGE
// RUN: cat %t.plans/*.turned_sums.* | FileCheck %s --check-prefixes=LARGE,TURNED
// RUN: for name in only_read one_way much_work; do grep -h divide: %t.plans/*.$name.* | FileCheck %s --check-prefix=ANY || exit; done
// RUN: grep -h divide: %t.plans/*.beside_a_product.* | FileCheck %s --check-prefix=ANY --implicit-check-not=8388608
// LARGE-COUNT-2: least: 8388608}
// TURNED: turned: true
// ANY-COUNT-2: least: {{[0-9]{1,6}[^0-9]}}

#define PARAMETERS long n, double a[restrict n][n], double *restrict x, double *restrict y
#define BY_ROWS(body)                                                          \
  for (long i = 0; i < n; i++)                                                 \
    for (long j = 0; j < n; j++) body
#define BY_COLUMNS(body)                                                       \
  for (long j = 0; j < n; j++)                                                 \
    for (long i = 0; i < n; i++) body
void unknown(void);

void both_ways(PARAMETERS) {
  BY_ROWS(a[i][j] += x[i] * x[j]);
  BY_COLUMNS(y[j] += a[i][n - 1 - j] * x[i]);
}

void around_a_call(PARAMETERS) {
  BY_ROWS(a[i][j] += x[i] * x[j]);
  unknown();
  BY_COLUMNS(y[j] += a[i][j] * x[i]);
}

// The second team is a whole vector nest, whose lanes are the matrix's rows.
void turned_sums(PARAMETERS) {
  BY_ROWS(x[j] += a[i][j] *= y[i]);
  BY_ROWS(y[i] += a[i][j] * x[j]);
}

void only_read(PARAMETERS) {
  BY_ROWS(y[i] += a[i][j] * x[j]);
  BY_COLUMNS(x[j] += a[i][j] * y[i]);
}

void one_way(PARAMETERS) {
  BY_ROWS(a[i][j] += x[i] * x[j]);
  unknown();
  BY_ROWS(y[i] += a[i][j] * x[j]);
}

#define SLOW(v) 1 / (1 + 1 / (2 + 1 / (3 + 1 / (4 + 1 / (5 + 1 / (v))))))
void much_work(PARAMETERS) {
  BY_ROWS(a[i][j] = SLOW(a[i][j] + x[j]));
  BY_COLUMNS(y[j] += SLOW(a[i][n - 1 - j] + x[i]));
}

// The threads of the product hand the matrix around anyway.
void beside_a_product(PARAMETERS, double c[restrict n][n]) {
  BY_COLUMNS(y[j] += a[i][j]);
  BY_ROWS(a[i][j] -= y[j]);
  BY_ROWS(for (long k = 0; k < n; k++) c[i][j] += a[k][i] * a[k][j]);
}
