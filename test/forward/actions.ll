; for (i) { a = A[i]; s = a * k + 1; t = s * s; next statement: C[i] = t + s; }
; RUN: %opt -passes='polly-forward-custom<simplify;optree>' -polly-print-optree -disable-output %s | FileCheck %s
; RUN: %opt -passes='polly-forward-custom<simplify;optree>' -polly-print-optree -disable-output %s -polly-forward-max-ops=1 | FileCheck %s --check-prefix=BUDGET

; Both roots share one table, and each operand comes once, before its users.
; CHECK-LABEL: in function 'tree'
; CHECK-NEXT: forward-load %a in Stmt1, cost 2, { Stmt1[i0] -> MemRef0[i0] }
; CHECK-NEXT: copy-read-only %k in Stmt1
; CHECK-NEXT: speculate %product in Stmt1, cost 3, after %a %k
; CHECK-NEXT: trivial 1.000000e+00 in Stmt1
; CHECK-NEXT: speculate %s in Stmt1
; CHECK-NEXT: speculate %t in Stmt1, cost 5, after %s
; CHECK-NEXT: }
; BUDGET: cannot-forward %s in Stmt1: OverBudget
define void @tree(ptr noalias %A, ptr noalias %B, ptr noalias %C, double %k) {
entry:
  br label %def
def:
  %i = phi i64 [ 0, %entry ], [ %next, %use ]
  %pa = getelementptr inbounds double, ptr %A, i64 %i
  %a = load double, ptr %pa
  %product = fmul double %a, %k
  %s = fadd double %product, 1.0
  %t = fmul double %s, %s
  br label %use
use:
  %sum = fadd double %t, %s
  %pc = getelementptr inbounds double, ptr %C, i64 %i
  store double %sum, ptr %pc
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %def, label %exit
exit:
  ret void
}

; for (i) { a = A[2i]; A[i + 1] = a + 1; next statement: C[i] = a; }
; The store meets the load at i = 1.
; CHECK-LABEL: in function 'store_after_the_load'
; CHECK-NEXT: cannot-forward %a in {{.*}}: MayBeOverwritten
define void @store_after_the_load(ptr noalias %A, ptr noalias %C) {
entry:
  br label %def
def:
  %i = phi i64 [ 0, %entry ], [ %next, %use ]
  %next = add nuw nsw i64 %i, 1
  %twice = mul nuw nsw i64 %i, 2
  %pa = getelementptr inbounds double, ptr %A, i64 %twice
  %a = load double, ptr %pa
  %b = fadd double %a, 1.0
  %pb = getelementptr inbounds double, ptr %A, i64 %next
  store double %b, ptr %pb
  br label %use
use:
  %pc = getelementptr inbounds double, ptr %C, i64 %i
  store double %a, ptr %pc
  %more = icmp slt i64 %next, 100
  br i1 %more, label %def, label %exit
exit:
  ret void
}

; for (i) { x = C[i]; A[i + 1] = x; a = A[2i] * x; next statement: C[i] = a; }
; CHECK-LABEL: in function 'store_before_the_load'
; CHECK-NEXT: forward-load %loaded in Stmt1, cost 5, { Stmt1[i0] -> MemRef1[2i0] }
define void @store_before_the_load(ptr noalias %A, ptr noalias %C) {
entry:
  br label %def
def:
  %i = phi i64 [ 0, %entry ], [ %next, %use ]
  %next = add nuw nsw i64 %i, 1
  %pc = getelementptr inbounds double, ptr %C, i64 %i
  %x = load double, ptr %pc
  %pb = getelementptr inbounds double, ptr %A, i64 %next
  store double %x, ptr %pb
  %twice = mul nuw nsw i64 %i, 2
  %pa = getelementptr inbounds double, ptr %A, i64 %twice
  %loaded = load double, ptr %pa
  %a = fmul double %loaded, %x
  br label %use
use:
  store double %a, ptr %pc
  %more = icmp slt i64 %next, 100
  br i1 %more, label %def, label %exit
exit:
  ret void
}

; memset(A, 0, 8); for (i = 1; ...) A[i] = last = last + 1; with last = 0 at first.
; CHECK-LABEL: in function 'after_memset'
; CHECK-NEXT: reload-phi %last in
define void @after_memset(ptr noalias %A, i1 %go) {
entry:
  br label %test
test:
  br i1 %go, label %clear, label %exit
clear:
  call void @llvm.memset.p0.i64(ptr %A, i8 0, i64 8, i1 false)
  br label %loop
loop:
  %i = phi i64 [ 1, %clear ], [ %next, %loop ]
  %last = phi double [ 0.0, %clear ], [ %new, %loop ]
  %new = fadd double %last, 1.0
  %pa = getelementptr inbounds double, ptr %A, i64 %i
  store double %new, ptr %pa
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The same, but the memset covers only half of A[0].
; CHECK-LABEL: in function 'after_short_memset'
; CHECK-NEXT: reload-phi %last in {{.*}}: NotInMemory
define void @after_short_memset(ptr noalias %A, i1 %go) {
entry:
  br label %test
test:
  br i1 %go, label %clear, label %exit
clear:
  call void @llvm.memset.p0.i64(ptr %A, i8 0, i64 4, i1 false)
  br label %loop
loop:
  %i = phi i64 [ 1, %clear ], [ %next, %loop ]
  %last = phi double [ 0.0, %clear ], [ %new, %loop ]
  %new = fadd double %last, 1.0
  %pa = getelementptr inbounds double, ptr %A, i64 %i
  store double %new, ptr %pa
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
