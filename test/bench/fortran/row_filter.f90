! A recursive filter along each row, across the columns in memory.
subroutine kernel(n, a, b, c)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: a(n, n), b(n, n)
  real(8), intent(inout) :: c(n, n)
  integer :: i, j
  do i = 1, n
    do j = 2, n
      c(i, j) = a(i, j) * c(i, j - 1) + b(i, j)
    end do
  end do
end subroutine

program main
  implicit none
  integer, volatile :: order = 600
  integer, parameter :: repeats = 40
  include 'main.inc'
end program
