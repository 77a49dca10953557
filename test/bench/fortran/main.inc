! Fills the arrays, times the kernel and prints a checksum.
  integer :: n, i, j
  integer(8) :: started, ended, rate, hash
  real(8), allocatable :: a(:, :), b(:, :), c(:, :)
  external :: kernel
  n = order
  allocate (a(n, n), b(n, n), c(n, n))
  do j = 1, n
    do i = 1, n
      a(i, j) = 1d0 / (2 + mod(i + 3 * j, 13))
      b(i, j) = 1d0 / (1 + mod(2 * i + j, 7))
      c(i, j) = 1
    end do
  end do
  call system_clock(started, rate)
  do i = 1, repeats
    !dir$ noinline
    call kernel(n, a, b, c)
  end do
  call system_clock(ended)
  hash = 0
  do j = 1, n
    do i = 1, n
      hash = ieor(ishftc(hash, 7), transfer(c(i, j), hash))
    end do
  end do
  print '(a, z16.16)', 'checksum ', hash
  print '(a, f12.6)', 'seconds ', real(ended - started, 8) / rate
