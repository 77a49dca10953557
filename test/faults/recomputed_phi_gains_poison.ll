; RUN: %opt -passes='polly-forward-custom<recover>' -S %s | FileCheck %s
; RUN: %opt -passes=polly-forward -pass-remarks=polly-forward -disable-output %s 2>&1 | grep 'nest optimised'
; CHECK: {{%row = phi i64 \[ 0, %loop \]|freeze i64 %n}}
; Equal SCEVs may differ in poison: 0 * poison is poison. With %n poison, the source stores 0 in
; the only iteration. So the PHI stays, or %n is frozen.
define void @f(ptr %out, i64 %count, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %first = icmp eq i64 %i, 0
  br i1 %first, label %join, label %later
later:
  %product = mul i64 %i, %n
  br label %join
join:
  %row = phi i64 [ 0, %loop ], [ %product, %later ]
  %at = getelementptr i64, ptr %out, i64 %i
  store i64 %row, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
