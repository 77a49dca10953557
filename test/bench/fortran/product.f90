! A matrix product with its sum in a scalar.
subroutine kernel(n, a, b, c)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: a(n, n), b(n, n)
  real(8), intent(inout) :: c(n, n)
  integer :: i, j, k
  real(8) :: total
  do j = 1, n
    do i = 1, n
      total = 0
      do k = 1, n
        total = total + a(i, k) * b(k, j)
      end do
      c(i, j) = c(i, j) + 0.5d0 * total
    end do
  end do
end subroutine

program main
  implicit none
  integer, volatile :: order = 450
  integer, parameter :: repeats = 1
  include 'main.inc'
end program
