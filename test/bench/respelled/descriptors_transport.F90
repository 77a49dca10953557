! Descriptors: upwind transport in place, on pointer components of a derived type.
! The clean form has explicit shapes.
module transport
  implicit none
  type :: state
    real(8), pointer :: wind(:, :), tracer(:, :)
  end type
contains
#ifdef CLEAN
  subroutine advect(n, wind, tracer)
    integer, intent(in) :: n
    real(8) :: wind(n, n), tracer(n, n)
#define WIND wind
#define TRACER tracer
#else
  subroutine advect(n, s)
    integer, intent(in) :: n
    type(state) :: s
#define WIND s%wind
#define TRACER s%tracer
#endif
    integer :: i, j
    do j = 2, n
      do i = 2, n
        TRACER(i, j) = WIND(i, j) * (TRACER(i - 1, j) + TRACER(i, j - 1)) + 0.5d0
      end do
    end do
  end subroutine
end module

subroutine kernel(n, a, b, c)
  use transport
  integer :: n
  real(8) :: a(n, n), b(n, n), c(n, n)
  call on_targets(a, c)
contains
  subroutine on_targets(wind, tracer)
    real(8), target :: wind(n, n), tracer(n, n)
    !dir$ noinline
#ifdef CLEAN
    call advect(n, wind, tracer)
#else
    call advect(n, state(wind, tracer))
#endif
  end subroutine
end subroutine

program main
  implicit none
  integer, volatile :: order = 600
  integer, parameter :: repeats = 100
  include '../fortran/main.inc'
end program
