cmake_minimum_required(VERSION 3.25)
project(PollyForward VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Polyhedral-aware forwarding for LLVM 22's Polly")

option(POLLY_FORWARD_TESTS "Build the tests" OFF)
option(POLLY_FORWARD_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(polly-ext/Package/PollyForwardSupport.cmake)
polly_forward_find_llvm()

# How all C++ of ours is compiled. Polly exports no type information.
add_library(PollyForwardFlags INTERFACE)
target_compile_features(PollyForwardFlags INTERFACE cxx_std_17)
# GCC 12's std::stable_sort uses a function that it deprecates itself.
target_compile_options(PollyForwardFlags INTERFACE
  -fno-rtti -fno-exceptions -Wall -Wextra -Wno-deprecated-declarations
  $<$<BOOL:${POLLY_FORWARD_WERROR}>:-Werror> $<$<CONFIG:>:-O2>)
target_include_directories(PollyForwardFlags INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(PollyForwardFlags SYSTEM INTERFACE
  ${POLLY_FORWARD_LLVM_INCLUDE_DIRS})

add_subdirectory(isl-utils)
add_subdirectory(polly-ext)

if(POLLY_FORWARD_TESTS)
  add_subdirectory(test)
endif()
