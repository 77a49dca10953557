! RUN: flang -O3 -ffp-contract=off -fpass-plugin=%plugin -Rpass=polly-forward %s -o %t 2>&1 | FileCheck %s
! RUN: flang -O1 -ffp-contract=off %s -o %t.reference
! RUN: %t.reference > %t.expected && %t | diff %t.expected -

! An automatic array.
! CHECK-DAG: fused with its neighbours{{.*}} shrunk to a rolling window
subroutine blur(n, m, a)
  integer n, m, i, j
  real a(n, m), t(n, m)
  do j = 1, m
    do i = 2, n - 1
      t(i, j) = a(i - 1, j) + a(i + 1, j)
    end do
  end do
  do j = 2, m - 1
    do i = 2, n - 1
      a(i, j) = (t(i, j - 1) + t(i, j + 1)) / 4
    end do
  end do
end subroutine

! The temporary of an array expression.
! CHECK-DAG: tiled in time
subroutine smooth(n, m, steps, a)
  integer n, m, steps, t
  real a(n, m)
  do t = 1, steps
    a(2:n-1, 2:m-1) = (a(1:n-2, 2:m-1) + a(3:n, 2:m-1) + a(2:n-1, 1:m-2) + a(2:n-1, 3:m)) / 4
  end do
end subroutine

program main
  integer n, m, steps
  real, allocatable :: a(:)
  integer i
  n = 900 + command_argument_count()
  m = n - 99
  steps = n - 881
  allocate(a(n * m))
  do i = 1, n * m
    a(i) = mod(i * 7, 251)
  end do
  call blur(n, m, a)
  call smooth(n, m, steps, a)
  print *, sum(int(transfer(a, [0]), 8))
end program
