add_library(IslUtils OBJECT Affine.cpp Budget.cpp Expressions.cpp Polyhedron.cpp
            Relations.cpp)
set_target_properties(IslUtils PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(IslUtils PRIVATE PollyForwardFlags)
# Every proof runs through these loops, which are thirty times slower unoptimised.
set_source_files_properties(Affine.cpp Polyhedron.cpp PROPERTIES COMPILE_OPTIONS -O2)
