// DEFINE: %{ir} = %force -mllvm -polly-forward-lift=false -S -emit-llvm -fno-discard-value-names \
// DEFINE:   -fno-vectorize -fno-slp-vectorize -fno-unroll-loops %s
// RUN: %verdict --verdict=apart:Optimised %{ir} -mllvm -polly-forward-block=false -DAPART
// RUN: FileCheck %s --check-prefix=APART < %t
// RUN: %verdict --verdict=carried:Optimised %{ir} -mllvm -polly-forward-block=false -DCARRIED
// RUN: not grep parallel_accesses %t
// RUN: %verdict --verdict=apart:Optimised %{ir} -mllvm -polly-parallel -fstack-protector-all -DAPART
// RUN: FileCheck %s --check-prefix=THREADS < %t
// RUN: %verdict --verdict=apart:Optimised %{ir} -mllvm -polly-parallel -DAPART -DKIND=__arm_streaming \
// RUN:   --target=aarch64-linux-gnu -march=armv9-a+sme
// RUN: not grep GOMP_ %t
// RUN: %verdict --verdict=at_null:UnsupportedCode %{ir} -fno-delete-null-pointer-checks -DAT_NULL
// RUN: %verdict --verdict=scratch:Optimised %{ir} -DSCRATCH
// RUN: grep 'call .*@malloc' %t && not grep '^attributes #0 .*nofree' %t
// RUN: %verdict --verdict=scratch:Optimised %{ir} -DSCRATCH -mllvm -polly-forward-max-scratch=0
// RUN: not grep malloc %t && grep '^attributes #0 .*nofree' %t
// What the new code tells LLVM is true, and so is what its function still says.
#ifndef KIND
#define KIND
#endif

#ifdef APART
void apart(long n, int (*a)[64], int (*b)[64]) KIND {
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++) a[i][j] += b[i][j];
}
// The scopes begin behind the check, the type tags are gone, and the original has no scopes.
// APART-LABEL: define {{.*}} @apart
// APART-NOT: {{!alias.scope|!noalias|noalias.scope.decl}}
// APART: {{^}}polly.start:
// APART-NEXT: noalias.scope.decl
// APART-NEXT: noalias.scope.decl
// APART: store i32 {{[^!]*}} !dbg !{{[0-9]+}}, !alias.scope !{{[0-9]+}}, !noalias !{{[0-9]+}}, !llvm.access.group ![[GROUP:[0-9]+]]
// APART: !"llvm.loop.parallel_accesses", ![[GROUP]]}

// THREADS: define {{.*}} @apart({{.*}} #[[HOST:[0-9]+]]
// THREADS: define {{.*}} @apart_polly_subfn({{.*}} #[[WORKER:[0-9]+]]
// THREADS: attributes #[[HOST]] = {
// THREADS-NOT: {{nofree|nosync|memory\(}}
// THREADS-SAME: sspreq
// THREADS-NOT: memory(
// THREADS-SAME: {{$}}
// THREADS: attributes #[[WORKER]] = { {{.*}}sspreq
#endif

#ifdef CARRIED
// Either loop carries a dependence, at a distance that no register spans.
void carried(long n, int (*a)[64]) {
  for (long j = 20; j < n; j++)
    for (long i = 20; i < n; i++) a[i][j] += a[i - 20][j] * a[i][j - 20];
}
#endif

#ifdef AT_NULL
// Polly leaves a fill at address zero out of its model.
void at_null(long n, long m, char (*restrict a)[64]) {
  char *zero = 0;
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++) {
      a[i][j] += zero[i];
      __builtin_memset(zero, j, m);
    }
}
#endif

#ifdef SCRATCH
// The sums of a row need memory of their own, since y is still to be read.
void scratch(long n, long m, const double (*restrict a)[m], double *restrict y) {
  for (long j = 0; j < m; j++) {
    double sum = 0;
    for (long i = 0; i < n; i++) sum += a[i][j];
    y[j] *= sum;
  }
}
#endif
