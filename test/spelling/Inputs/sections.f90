! Calls the kernels of descriptors.f90.
program main
  use kernels
  implicit none
  real(8), target :: x(24, 20), y(24, 20)
  integer :: k
  x = reshape([(mod(k * 37, 101) / 7d0, k = 1, 480)], [24, 20])
  y = x + 1

  call assumed_shape(x, y)
  call assumed_shape(x(3:13, 1:20:2), y(1:11, 10:1:-1))
  call assumed_shape(x(1:24:2, :), y(1:12, :))
  call assumed_shape(x(1:12, :), y(24:13:-1, :))
  print '(z16)', x

  p => x; q => y
  call pointers(24, 20)
  p(-1:, 0:) => x(2:20, :)
  call pointers(11, 9)
  p => x(1:24:2, :)
  call pointers(12, 20)
  p => x(2:, :); q => x(:, 2:)
  call pointers(23, 19)
  print '(z16)', x

  allocate(r(0:23, -2:17), source=x)
  s = y
  call allocatables(23, 17)
  print '(z16)', r
end program
