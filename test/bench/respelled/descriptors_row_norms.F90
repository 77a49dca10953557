! Descriptors: the weighted norm of each row, on assumed-shape arrays. The clean form has explicit shapes.
module norms
  implicit none
contains
  subroutine row_norms(n, a, weight, norm)
    integer, intent(in) :: n
#ifdef CLEAN
    real(8), intent(in) :: a(n, n), weight(n, n)
    real(8), intent(out) :: norm(n)
#else
    real(8), intent(in) :: a(:, :), weight(:, :)
    real(8), intent(out) :: norm(:)
#endif
    real(8) :: total
    integer :: i, j
    do i = 1, n
      total = 0
      do j = 1, n
        total = total + weight(i, j) * a(i, j) * a(i, j)
      end do
      norm(i) = total
    end do
  end subroutine
end module

subroutine kernel(n, a, b, c)
  use norms
  integer :: n
  real(8) :: a(n, n), b(n, n), c(n, n)
  !dir$ noinline
  call row_norms(n, a, b, c(:, 1))
end subroutine

program main
  implicit none
  integer, volatile :: order = 600
  integer, parameter :: repeats = 300
  include '../fortran/main.inc'
end program
