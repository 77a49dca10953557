; The outer loop ends before its first iteration, so the base is never loaded.
; RUN: %opt -passes=polly-forward -polly-forward-break-even=false -pass-remarks=polly-forward \
; RUN:   -pass-remarks-missed=polly-forward %s -S -o %t.ll 2>&1 | FileCheck %s
; RUN: clang -w %t.ll -o %t && %t
; CHECK: loop nest

define void @f(i64 %n, ptr %s, ptr noalias %x) noinline {
entry:
  br label %outer
outer:
  %i = phi i64 [0, %entry], [%i1, %latch]
  %c = icmp slt i64 %i, %n
  br i1 %c, label %inner, label %done
inner:
  %j = phi i64 [0, %outer], [%j1, %inner]
  %row = mul nsw i64 %j, %n
  %at = add nsw i64 %row, %i
  %a = load ptr, ptr %s
  %p = getelementptr i64, ptr %a, i64 %at
  store i64 %j, ptr %p
  %j1 = add nsw i64 %j, 1
  %d = icmp slt i64 %j1, 100
  br i1 %d, label %inner, label %latch
latch:
  %i1 = add nsw i64 %i, 1
  br label %outer
done:
  ret void
}

define i32 @main() {
  call void @f(i64 0, ptr null, ptr null)
  ret i32 0
}
