# PollyForward::Enable turns the plugin on for a target. With COMPONENTS API,
# PollyForward::API builds a plugin of one's own against it instead.

include(${CMAKE_CURRENT_LIST_DIR}/PollyForwardSupport.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/PollyForwardTargets.cmake)

if("API" IN_LIST PollyForward_FIND_COMPONENTS AND NOT TARGET PollyForward::API)
  polly_forward_find_llvm()
  add_library(PollyForward::API INTERFACE IMPORTED)
  target_link_libraries(PollyForward::API INTERFACE PollyForward::PollyForward)
  target_include_directories(PollyForward::API INTERFACE
                             ${POLLY_FORWARD_LLVM_INCLUDE_DIRS})
  target_compile_features(PollyForward::API INTERFACE cxx_std_17)
  target_compile_options(PollyForward::API INTERFACE -fno-rtti)
elseif(NOT PollyForward_FIND_COMPONENTS AND NOT TARGET PollyForward::Enable)
  add_library(PollyForward::Enable INTERFACE IMPORTED)
  polly_forward_define_enable(PollyForward::Enable PollyForward::PollyForward)
endif()
