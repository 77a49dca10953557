; A mask in the new code is chosen whole only if its lanes have one condition.
; REQUIRES: x86_64
; RUN: %clang -march=znver4 -w -S -emit-llvm %s -o - | FileCheck %s

; CHECK-LABEL: @one_condition(
; CHECK: select i1 {{.*}}, <4 x i1> <i1 true, i1 true, i1 false, i1 false>, <4 x i1> zeroinitializer
; CHECK-LABEL: @two_conditions(
; CHECK-NOT: select
; CHECK-LABEL: @in_the_original(
; CHECK-NOT: select

define void @one_condition(ptr %flags, ptr %row, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %flags, i64 %i
  %flag = load i8, ptr %at
  %a = icmp eq i8 %flag, 1
  %half = insertelement <4 x i1> zeroinitializer, i1 %a, i64 0
  %mask = insertelement <4 x i1> %half, i1 %a, i64 1
  call void @llvm.masked.store(<4 x float> splat (float 1.0), ptr align 4 %row, <4 x i1> %mask)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

define void @two_conditions(ptr %flags, ptr %row, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %flags, i64 %i
  %flag = load i8, ptr %at
  %a = icmp eq i8 %flag, 1
  %b = icmp ult i8 %flag, 7
  %half = insertelement <4 x i1> zeroinitializer, i1 %a, i64 0
  %mask = insertelement <4 x i1> %half, i1 %b, i64 1
  call void @llvm.masked.store(<4 x float> splat (float 1.0), ptr align 4 %row, <4 x i1> %mask)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

define void @in_the_original(ptr %flags, ptr %row, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %flags, i64 %i
  %flag = load i8, ptr %at
  %a = icmp eq i8 %flag, 1
  %half = insertelement <4 x i1> zeroinitializer, i1 %a, i64 0
  %mask = insertelement <4 x i1> %half, i1 %a, i64 1
  call void @llvm.masked.store(<4 x float> splat (float 1.0), ptr align 4 %row, <4 x i1> %mask)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

!0 = distinct !{!0, !3, !5}
!1 = distinct !{!1, !3, !5}
!2 = distinct !{!2, !4, !5}
!3 = !{!"polly-forward.done"}
!4 = !{!"polly-forward.done", i32 1}
!5 = !{!"llvm.loop.unroll.disable"}
