; REQUIRES: x86_64
; RUN: %opt -passes='polly-forward<cleanup>' -pass-remarks=polly-forward %s -o %t.bc 2> %t.remarks
; RUN: lli %t.bc | grep -x ok
; RUN: grep 'loop nest optimised' %t.remarks
; No-wrap flags are global: rewriting {0,+,%s}<nsw> under "%s == 64" must not mark the
; unrelated, wrapping {0,+,64}.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@A = global [4096 x i32] zeroinitializer
@B = global [64 x i8] zeroinitializer
@ok = constant [3 x i8] c"ok\00"
@wrong = constant [6 x i8] c"WRONG\00"
declare i32 @puts(ptr)

define void @f(i64 %n, i8 %s) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %join ]
  %a = phi i8 [ 0, %entry ], [ %a.next, %join ]
  %w = phi i8 [ 0, %entry ], [ %w.next, %join ]
  %special = icmp eq i8 %s, 64
  br i1 %special, label %then, label %join
then:
  br label %join
join:
  %p = phi i8 [ %a, %loop ], [ 1, %then ]
  %b = getelementptr i8, ptr @B, i64 %i
  store i8 %p, ptr %b
  %wide = sext i8 %w to i64
  %at = getelementptr i32, ptr getelementptr (i32, ptr @A, i64 128), i64 %wide
  %old = load i32, ptr %at
  %new = add i32 %old, 1
  store i32 %new, ptr %at
  %a.next = add nsw i8 %a, %s
  %w.next = add i8 %w, 64
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %i.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define i32 @main() noinline optnone {
  call void @f(i64 8, i8 1)
  %first = load i32, ptr @A
  %right = icmp eq i32 %first, 2
  %text = select i1 %right, ptr @ok, ptr @wrong
  call i32 @puts(ptr %text)
  ret i32 0
}
