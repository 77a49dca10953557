find_package(GTest REQUIRED)
find_library(LLVM_LIBRARY LLVM HINTS ${POLLY_FORWARD_LLVM_ROOT}/lib NO_DEFAULT_PATH REQUIRED)

add_executable(UnitTests unit/IslUtilsTest.cpp unit/PlanTest.cpp unit/PolyhedronTest.cpp)
target_link_libraries(UnitTests PRIVATE PollyForward PollyForwardFlags GTest::gtest_main
                      ${LLVM_LIBRARY})
# With libc++ installed, its cxxabi.h lies among the headers of LLVM.
target_compile_definitions(UnitTests PRIVATE GTEST_HAS_CXXABI_H_=0)

add_library(Faults MODULE plugins/Faults.cpp)
set_target_properties(Faults PROPERTIES PREFIX "")
target_link_libraries(Faults PRIVATE PollyForward PollyForwardFlags)

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/lit.site.cfg.py "\
config.llvm_root = r'${POLLY_FORWARD_LLVM_ROOT}'
config.build_root = r'${PROJECT_BINARY_DIR}'
lit_config.load_config(config, r'${CMAKE_CURRENT_SOURCE_DIR}/lit.cfg.py')
")
