; RUN: %opt -passes='polly-forward-custom<recover>' -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: clang -w -O0 %t.ll -o %t && %t
; The PHI is %n + %g * (%x / %n), but the source divides only where %g is not zero.

; A zero is outside the range of %n, and so is poison.
; CHECK-LABEL: define void @maybe_poison(
; CHECK: %row = phi
define void @maybe_poison(ptr %out, i64 noundef %g, i64 noundef %x, i64 range(i64 1, 100) %n, i1 %use) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %zero = icmp eq i64 %g, 0
  br i1 %zero, label %join, label %later
later:
  %quotient = udiv i64 %x, %n
  %product = mul i64 %quotient, %g
  %sum = add i64 %product, %n
  br label %join
join:
  %row = phi i64 [ %n, %loop ], [ %sum, %later ]
  br i1 %use, label %store, label %latch
store:
  %at = getelementptr i64, ptr %out, i64 %i
  store i64 %row, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @never_poison(
; CHECK-NOT: %row = phi
; CHECK: ret void
define void @never_poison(ptr %out, i64 noundef %g, i64 noundef %x, i64 noundef range(i64 1, 100) %n, i1 %use) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %zero = icmp eq i64 %g, 0
  br i1 %zero, label %join, label %later
later:
  %quotient = udiv i64 %x, %n
  %product = mul i64 %quotient, %g
  %sum = add i64 %product, %n
  br label %join
join:
  %row = phi i64 [ %n, %loop ], [ %sum, %later ]
  br i1 %use, label %store, label %latch
store:
  %at = getelementptr i64, ptr %out, i64 %i
  store i64 %row, ptr %at
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define i32 @main() {
  call void @maybe_poison(ptr null, i64 0, i64 5, i64 0, i1 false)
  call void @never_poison(ptr null, i64 0, i64 5, i64 3, i1 false)
  ret i32 0
}
