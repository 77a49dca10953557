; The first inner loop changes its own bound, which then indexes a table. With
; the bound's value on entry, that load would fault.
; RUN: %opt -passes=polly-forward -pass-remarks=polly-forward %s -S -o %t.ll 2>&1 | FileCheck %s
; RUN: clang -w %t.ll -o %t && %t
; CHECK: loop nest optimised

define void @f(i64 %T, ptr %s, ptr %a, ptr noalias %x, ptr noalias %len) noinline {
entry:
  br label %outer
outer:
  %t = phi i64 [0, %entry], [%t1, %latch]
  br label %one
one:
  %i = phi i64 [0, %outer], [%i1, %one]
  %n = load i64, ptr %s
  %p = getelementptr i64, ptr %a, i64 %i
  store i64 1, ptr %p
  %i1 = add nsw i64 %i, 1
  %c = icmp slt i64 %i1, %n
  br i1 %c, label %one, label %mid
mid:
  %n2 = load i64, ptr %s
  %lp = getelementptr i64, ptr %len, i64 %n2
  %m = load i64, ptr %lp
  br label %two
two:
  %j = phi i64 [0, %mid], [%j1, %two]
  %q = getelementptr double, ptr %x, i64 %j
  %v = load double, ptr %q
  %w = fadd double %v, 1.0
  store double %w, ptr %q
  %j1 = add nsw i64 %j, 1
  %d = icmp slt i64 %j1, %m
  br i1 %d, label %two, label %latch
latch:
  %t1 = add nsw i64 %t, 1
  %e = icmp slt i64 %t1, %T
  br i1 %e, label %outer, label %done
done:
  ret void
}

@len = global [2 x i64] [i64 3, i64 4]
@x = global [9 x double] zeroinitializer
@s = global [9 x i64] zeroinitializer

define i32 @main() {
  store i64 68719476736, ptr @s
  call void @f(i64 3, ptr @s, ptr @s, ptr @x, ptr @len)
  %last = load double, ptr getelementptr (double, ptr @x, i64 3)
  %wrong = fcmp une double %last, 3.0
  %status = zext i1 %wrong to i32
  ret i32 %status
}
