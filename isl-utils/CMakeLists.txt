add_library(IslUtils OBJECT Affine.cpp Budget.cpp Relations.cpp)
set_target_properties(IslUtils PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(IslUtils PRIVATE PollyForwardFlags)
