! Gauss-Seidel relaxation in place.
subroutine kernel(n, a, b, c)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: a(n, n), b(n, n)
  real(8), intent(inout) :: c(n, n)
  integer :: i, j
  do j = 2, n - 1
    do i = 2, n - 1
      c(i, j) = (c(i - 1, j) + c(i + 1, j) + c(i, j - 1) + c(i, j + 1) + a(i, j)) / (4 + b(i, j))
    end do
  end do
end subroutine

program main
  implicit none
  integer, volatile :: order = 600
  integer, parameter :: repeats = 20
  include 'main.inc'
end program
