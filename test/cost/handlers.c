// What is meant for a function's entry and exit does not reach the parts that we make of it.
// DEFINE: %{on} = %s -mllvm -polly-forward-break-even=true -S
// RUN: %clang %{on} --target=armv7a-none-eabi -DHANDLER -o - | sed -n '/^columns.polly:/,$p' > %t.s
// RUN: grep -E 'bx|pop' %t.s && not grep 'subs.*pc, lr' %t.s
// RUN: %clang %{on} --target=riscv64-unknown-elf -DHANDLER -o - | grep -c mret | grep -x 1
// RUN: %clang %{on} %force -mllvm -polly-parallel -finstrument-functions-after-inlining -o %t.s
// RUN: grep subfn %t.s && grep -cE '(call|bl)q?\s+__cyg_profile_func_enter' %t.s | grep -x 1
int n, m;
float a[1 << 16], total[1 << 8];

#ifdef HANDLER
__attribute__((interrupt))
#endif
void columns(void) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) total[j] = total[j] / 2 + a[i * 256 + j];
}
