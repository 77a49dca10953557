; The check ends the program before the base is loaded, though its block comes
; later in reverse post-order.
; RUN: %opt -passes=polly-forward -polly-forward-break-even=false -pass-remarks=polly-forward \
; RUN:   -pass-remarks-missed=polly-forward %s -S -o %t.ll 2>&1 | FileCheck %s
; RUN: clang -w %t.ll -o %t && %t
; CHECK: loop nest

declare void @exit(i32) noreturn

define void @f(i64 %n, i64 %limit, ptr %s, ptr noalias %x) noinline {
entry:
  br label %outer
outer:
  %i = phi i64 [0, %entry], [%i1, %after]
  br label %test
test:
  %j = phi i64 [0, %outer], [%j1, %body]
  %c = icmp slt i64 %j, %n
  br i1 %c, label %check, label %after
check:
  %ok = icmp slt i64 %j, %limit
  br i1 %ok, label %body, label %fail
body:
  %row = mul nsw i64 %j, %n
  %at = add nsw i64 %row, %i
  %p = getelementptr i64, ptr %x, i64 %at
  store i64 %j, ptr %p
  %j1 = add nsw i64 %j, 1
  br label %test
after:
  %a = load ptr, ptr %s
  %q = getelementptr i64, ptr %a, i64 %i
  store i64 %i, ptr %q
  %i1 = add nsw i64 %i, 1
  %d = icmp slt i64 %i1, %n
  br i1 %d, label %outer, label %done
fail:
  call void @exit(i32 0)
  unreachable
done:
  ret void
}

define i32 @main() {
  call void @f(i64 9, i64 0, ptr null, ptr null)
  ret i32 1
}
