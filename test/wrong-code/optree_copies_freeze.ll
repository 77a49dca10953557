; RUN: %opt -passes="polly-forward-custom<simplify;optree>" -polly-print-optree -disable-output %s | FileCheck %s
; RUN: %opt -passes=polly-forward -S %s | FileCheck %s --check-prefix=CODE
; CHECK: cannot-forward %v in {{.*}}: NotDuplicable
; CODE: polly.start:
; CODE: freeze i32
; CODE-NOT: freeze i32
; One frozen value is written to two arrays from different statements.
; Right behaviour: freeze is never duplicated (each copy may pick another value), so both
; arrays receive the same number.
target triple = "x86_64-pc-linux-gnu"
define void @kernel(ptr noalias %a, ptr noalias %b, i32 %maybe_poison) {
entry:
  br label %first
first:
  %i = phi i64 [ 0, %entry ], [ %i1, %second ]
  %v = freeze i32 %maybe_poison
  %pa = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %v, ptr %pa
  store i32 0, ptr %a
  br label %second
second:
  %pb = getelementptr inbounds i32, ptr %b, i64 %i
  store i32 %v, ptr %pb
  %i1 = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %i1, 100
  br i1 %more, label %first, label %exit
exit:
  ret void
}
