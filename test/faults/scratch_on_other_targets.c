// RUN: for target in bpf avr msp430 nvptx64 thumbv7m-none-eabi; do \
// RUN:   %clang -w -S --target=$target %s -o %t.s && not grep malloc %t.s || exit; done
// RUN: for target in bpf avr msp430 nvptx64; do \
// RUN:   %verdict --verdict=f:UnsupportedFunction -w -S --target=$target %s || exit; done
// RUN: %verdict --verdict=f:NoHeap -S --target=thumbv8.1m.main-none-eabi -mcpu=cortex-m55 %s
// RUN: %verdict --verdict=f:Optimised -S --target=x86_64-linux-gnu %s && grep malloc %t
// Scratch memory needs a target with a heap, and a size that fits its size_t.
void f(int rows, int cols, int *restrict a, int *restrict o) {
  for (int j = 0; j < cols; j++) {
    int sum = 0;
    for (int i = 0; i < rows; i++) sum += a[i * cols + j];
    o[j] += 2 * sum;
  }
}
