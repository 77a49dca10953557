void walk(int n, int m, const double *a, const double *b, double *y) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      double v = a[i * m + j] * b[i * m + j];
      if (v > y[i]) y[i] = v;
    }
}
