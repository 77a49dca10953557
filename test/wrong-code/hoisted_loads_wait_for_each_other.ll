; DEFINE: %{opt} = %opt -passes="polly-forward-custom<codegen>" -polly-invariant-load-hoisting -polly-forward-report=%t.dir
; RUN: rm -rf %t.dir && %{opt} %s | lli
; RUN: grep '"refusal": "MovingBase"' %t.dir/*.json
; RUN: rm -rf %t.dir && sed 's/store ptr @other, ptr @p$/store ptr @other, ptr @q/' %s | %{opt} | lli
; RUN: not grep MovingBase %t.dir/*.json
;
;   for (i = 0; i < 10; i++) A[i + 2] = A[i];
;   if (*p) { p = &other; return x; } else return x + 1;
;
; p can be hoisted only if *p is 0, and *p needs p. No code can be generated for
; the whole region, and the result must still get out of the original.

@A = global [12 x i32] zeroinitializer
@zero = global i32 0
@other = global i32 1
@p = global ptr @zero
@q = global ptr @zero

define i32 @choose(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr @A, i64 %i
  %to = getelementptr inbounds i32, ptr %from, i64 2
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 10
  br i1 %more, label %loop, label %test
test:
  %pointer = load ptr, ptr @p
  %flag = load i32, ptr %pointer
  %clear = icmp eq i32 %flag, 0
  br i1 %clear, label %else, label %then
then:
  store ptr @other, ptr @p
  br label %exit
else:
  %bumped = add i32 %x, 1
  br label %exit
exit:
  %result = phi i32 [ %x, %then ], [ %bumped, %else ]
  ret i32 %result
}

define i32 @main() {
  %first = call i32 @choose(i32 -1)
  store ptr @other, ptr @p, align 8
  %second = call i32 @choose(i32 0)
  %wrong = or i32 %first, %second
  ret i32 %wrong
}
