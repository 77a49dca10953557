// RUN: %verdict --verdict=f:NoHeap -S %s -DOWN
// RUN: %verdict --verdict=f:Optimised -S %s && grep malloc %t
// A malloc that the file defines may do anything, so new code does not call it for scratch memory.
#ifdef OWN
int calls;
void *malloc(__SIZE_TYPE__ bytes) { return calls++, (void *)0; }
#endif

void f(int rows, int cols, int *restrict a, int *restrict o) {
  for (int j = 0; j < cols; j++) {
    int sum = 0;
    for (int i = 0; i < rows; i++) sum += a[i * cols + j];
    o[j] += 2 * sum;
  }
}
