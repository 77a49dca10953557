; RUN: %opt -passes='polly-forward-custom<recover>' -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: lli %s > %t.expected
; RUN: lli %t.ll | diff %t.expected -
; Behind a guard that finds %i zero, phi(%i * %n, 0) is %i * %n, also if a loop lies between.
; The functions that keep their PHI each lack one condition for that.
@format = constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

; CHECK-LABEL: define void @behind_a_loop(
; CHECK-NOT: %row = phi
; CHECK: ret void
define void @behind_a_loop(i64 noundef %m, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %first = icmp eq i64 %i, 0
  br i1 %first, label %before, label %later
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %inner ]
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp slt i64 %j.next, %m
  br i1 %again, label %inner, label %join
later:
  %product = mul i64 %i, %n
  br label %join
join:
  %row = phi i64 [ 0, %inner ], [ %product, %later ]
  call void @show(i64 %row)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The branch is undefined if %n is poison.
; CHECK-LABEL: define void @poison_in_the_guard(
; CHECK-NOT: %row = phi
; CHECK: ret void
define void @poison_in_the_guard(i64 noundef %m, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %zero = icmp ne i64 %n, 0
  br i1 %zero, label %later, label %before
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %inner ]
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp slt i64 %j.next, %m
  br i1 %again, label %inner, label %join
later:
  %product = mul i64 %i, %n
  br label %join
join:
  %row = phi i64 [ 0, %inner ], [ %product, %later ]
  call void @show(i64 %row)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; %n may be poison, and then so is 0 * %n.
; CHECK-LABEL: define void @poison_beside_the_guard(
; CHECK: %row = phi
define void @poison_beside_the_guard(i64 noundef %m, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %first = icmp eq i64 %i, 0
  br i1 %first, label %before, label %later
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %inner ]
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp slt i64 %j.next, %m
  br i1 %again, label %inner, label %join
later:
  %product = mul i64 %i, %n
  br label %join
join:
  %row = phi i64 [ 0, %inner ], [ %product, %later ]
  call void @show(i64 %row)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; With the arms exchanged it is the product that is known, and the PHI is 0.
; CHECK-LABEL: define void @other_arm(
; CHECK: call void @show(i64 0)
define void @other_arm(i64 noundef %m, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %first = icmp eq i64 %i, 0
  br i1 %first, label %later, label %before
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %inner ]
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp slt i64 %j.next, %m
  br i1 %again, label %inner, label %join
later:
  %product = mul i64 %i, %n
  br label %join
join:
  %row = phi i64 [ 0, %inner ], [ %product, %later ]
  call void @show(i64 %row)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The guard's block dominates the inner loop, but its edge does not.
; CHECK-LABEL: define void @second_way_in(
; CHECK: %row = phi
define void @second_way_in(i64 noundef %m, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %first = icmp eq i64 %i, 0
  br i1 %first, label %before, label %later
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %inner ]
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp slt i64 %j.next, %m
  br i1 %again, label %inner, label %join
later:
  %product = mul i64 %i, %n
  %third = icmp eq i64 %i, 2
  br i1 %third, label %before, label %join
join:
  %row = phi i64 [ 0, %inner ], [ %product, %later ]
  call void @show(i64 %row)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The guard has seen the %i of the iteration before.
; CHECK-LABEL: define void @guard_of_the_last_round(
; CHECK: %row = phi
define void @guard_of_the_last_round(i64 noundef %m, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %last = phi i64 [ 0, %entry ], [ %i, %join ]
  %first = icmp eq i64 %last, 0
  br i1 %first, label %before, label %later
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %inner ]
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp slt i64 %j.next, %m
  br i1 %again, label %inner, label %join
later:
  %product = mul i64 %i, %n
  br label %join
join:
  %row = phi i64 [ 0, %inner ], [ %product, %later ]
  call void @show(i64 %row)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The inner loop is in its first iteration, which says nothing of the outer one.
; CHECK-LABEL: define void @guard_of_an_inner_counter(
; CHECK: %row = phi
define void @guard_of_an_inner_counter(i64 noundef %m, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %early = icmp ult i64 %i, 3
  br i1 %early, label %before, label %later
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %inner ]
  %j.next = add nuw nsw i64 %j, 1
  %first = icmp eq i64 %j, 0
  br i1 %first, label %join, label %inner
later:
  %product = mul i64 %i, %n
  br label %join
join:
  %row = phi i64 [ 0, %inner ], [ %product, %later ]
  call void @show(i64 %row)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; %low is zero again where %i is 4.
; CHECK-LABEL: define void @counter_that_wraps(
; CHECK: %row = phi
define void @counter_that_wraps(i64 noundef %m, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %low = phi i8 [ 0, %entry ], [ %low.next, %join ]
  %low.next = add i8 %low, 64
  %first = icmp eq i8 %low, 0
  br i1 %first, label %before, label %later
before:
  br label %inner
inner:
  %j = phi i64 [ 0, %before ], [ %j.next, %inner ]
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp slt i64 %j.next, %m
  br i1 %again, label %inner, label %join
later:
  %product = mul i64 %i, %n
  br label %join
join:
  %row = phi i64 [ 0, %inner ], [ %product, %later ]
  call void @show(i64 %row)
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define i32 @main() {
  call void @behind_a_loop(i64 3, i64 7)
  call void @poison_in_the_guard(i64 3, i64 7)
  call void @poison_in_the_guard(i64 3, i64 0)
  call void @poison_beside_the_guard(i64 3, i64 7)
  call void @other_arm(i64 3, i64 7)
  call void @second_way_in(i64 3, i64 7)
  call void @guard_of_the_last_round(i64 3, i64 7)
  call void @guard_of_an_inner_counter(i64 3, i64 7)
  call void @counter_that_wraps(i64 3, i64 7)
  ret i32 0
}
