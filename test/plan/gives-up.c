// Neither the packer nor the deeper checks give up in silence.
//
// RUN: rm -rf %t.plans
// DEFINE: %{compile} = %clang %force -g -c %s -o %t.o -fno-caret-diagnostics
// RUN: %{compile} -mllvm -polly-forward-export-plan=%t.plans 2>&1 | FileCheck %s --check-prefix=UNCHECKED
// UNCHECKED: warning: polly-forward-verify: in function 'halves', gave up on step 'forward': it skips arrays with a division in their subscripts
//
// RUN: sed -i '/^order:/,$d' %t.plans/*.{straight,branching}.*
// RUN: for plan in %t.plans/*.{straight,branching}.*; do sed -n 's,^// PLAN: ,,p' %s >> $plan; done
// PLAN: order: [{loop: {S0: "i"}, body: [{loop: {S0: "j"}, body: [S0]}]}]
// PLAN: jams: [{loop: L0, by: 4}]
// PLAN: registers: [{loop: L1, lanes: {L0: 4}, pack: true}]
// RUN: %{compile} -mllvm -polly-forward-import-plan=%t.plans -R{pass,pass-analysis}=polly-forward 2>&1 | FileCheck %s

void straight(int n, double (*restrict A)[64]) {
  // CHECK: gives-up.c:[[@LINE+1]]:3: remark: loop nest optimised: {{.*}}given vectors across its lanes
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 60; j++)
      A[i][j] = A[i][j] * 3 + 1;
}

void branching(int n, double (*restrict A)[64]) {
  // CHECK: gives-up.c:[[@LINE+3]]:3: remark: loop nest optimised:
  // CHECK-NOT: given vectors
  // CHECK: gives-up.c:[[@LINE+2]]:5: remark: {{.*}} is not given vectors across its lanes: its body cannot be rebuilt as vectors (a branch remains in it)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 60; j++)
      if (A[i][j] > 2)
        A[i][j] = 1;
}

void halves(int n, double (*restrict A)[64], double (*restrict B)[64]) {
  for (int j = 0; j < 60; j++)
    for (int i = 0; i < n; i++)
      A[i][j] = B[i / 2][j];
}
