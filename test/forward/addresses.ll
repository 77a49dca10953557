; RUN: %opt -passes='polly-forward-custom<recover>' -S %s | FileCheck %s

; for (i) C[i] = *(i == 0 ? B : &A[i]);
; CHECK-LABEL: @select_on_the_counter
; CHECK: br i1 %first
; CHECK: load double, ptr %B
; CHECK: load double, ptr %pa
; CHECK: phi double
define void @select_on_the_counter(ptr noalias %A, ptr noalias %B, ptr noalias %C) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %first = icmp eq i64 %i, 0
  %pa = getelementptr double, ptr %A, i64 %i
  %p = select i1 %first, ptr %B, ptr %pa
  %v = load double, ptr %p
  %pc = getelementptr double, ptr %C, i64 %i
  store double %v, ptr %pc
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; for (i) { if (i is even) p = i | 1; else p = i + 1; C[p] = 0; }
; The two are equal, but i | 1 is i + 1 only on its own path.
; CHECK-LABEL: @flag_of_one_path
; CHECK: join:
; CHECK-NOT: {{ or |phi}}
; CHECK: store
define void @flag_of_one_path(ptr noalias %C) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %bit = trunc i64 %i to i1
  br i1 %bit, label %odd, label %even
even:
  %a = or disjoint i64 %i, 1
  br label %join
odd:
  %b = add i64 %i, 1
  br label %join
join:
  %p = phi i64 [ %a, %even ], [ %b, %odd ]
  %pc = getelementptr double, ptr %C, i64 %p
  store double 0.0, ptr %pc
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
