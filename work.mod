!mod$ v1 sum:c3811cf8dca2140e
module work
real(8),pointer::heat(:,:,:)
real(8),pointer::source(:,:,:)
contains
subroutine kernel(nx,ny,nz)
integer(4),value::nx
integer(4),value::ny
integer(4),value::nz
end
end
