! Arrays with descriptors are versioned on being contiguous.
! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: flang -O0 -ffp-contract=off -c %s %S/Inputs/sections.f90
! RUN: flang descriptors.o sections.o -o reference && ./reference > expected
! RUN: flang -O3 -g -ffp-contract=off -fpass-plugin=%plugin -mllvm -polly-forward-verify %force \
! RUN:   -mllvm -polly-forward-break-even=false -mllvm -polly-forward-count \
! RUN:   -Rpass=polly-forward %s sections.o -o optimised 2> remarks
! RUN: ./optimised 2> counts | diff expected -
! RUN: cat remarks counts | FileCheck %s
module kernels
  implicit none
  real(8), pointer :: p(:, :), q(:, :)
  real(8), allocatable :: r(:, :), s(:, :)
contains
  subroutine assumed_shape(a, b)
    real(8) :: a(:, :), b(:, :)
    integer :: i, j
    ! flang makes two versions of this nest, which get two of the calls each.
    ! CHECK-DAG: :[[@LINE+4]]:{{.*}} optimised: {{.*}}interchanged
    ! CHECK-DAG: :[[@LINE+2]]: the new code ran: 2{{$}}
    ! CHECK-DAG: :[[@LINE+2]]: the new code ran: 2{{$}}
    do i = 1, size(a, 1)
      do j = 2, size(a, 2)
        a(i, j) = a(i, j - 1) / 3 + b(i, j)
      end do
    end do
  end subroutine

  subroutine pointers(n, m)
    integer, value :: n, m
    integer :: i, j
    do i = 1, n
      ! CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
      ! CHECK-DAG: :[[@LINE+1]]: the new code ran: 2{{$}}
      do j = 2, m
        p(i, j) = p(i, j - 1) / 3 + q(i, j)
      end do
    end do
  end subroutine

  subroutine allocatables(n, m)
    integer, value :: n, m
    integer :: i, j
    do i = 1, n
      ! CHECK-DAG: :[[@LINE+2]]:{{.*}} optimised: {{.*}}interchanged
      ! CHECK-DAG: :[[@LINE+1]]: the new code ran: 1{{$}}
      do j = 2, m
        r(i, j) = r(i, j - 1) / 3 + s(i, j)
      end do
    end do
  end subroutine
end module
