// The NEON of 32-bit Arm takes subnormal numbers for zero, and its scalar unit does not.
// DEFINE: %{arm} = %clang %s --target=armv7a-linux-gnueabihf -mfpu=neon -S -o - -Rpass=polly-forward
// RUN: %{arm} -DT=float 2>&1 | not grep -E 'v(mul|add|mla)\.f32\s+q|vector lanes'
// RUN: %{arm} -DT=int 2>&1 | grep 'vector lanes'
// RUN: %{arm} -DT=float -ffast-math 2>&1 | grep 'vector lanes'
enum { N = 64 };
T A[N][N], B[N][N], C[N][N];

void multiply(int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];
}

void recurrence(int n) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) A[i][j] = (A[i - 1][j] + A[i][j - 1]) * B[i][j] + A[i - 1][j - 1] * 3;
}
