file(GLOB_RECURSE Sources CONFIGURE_DEPENDS *.cpp)

# It links no LLVM: the compiler that loads it provides LLVM, Polly and isl,
# and a second copy would register every option twice. It is a shared library
# rather than a module so that other plugins can link against it.
add_library(PollyForward SHARED ${Sources})
set_target_properties(PollyForward PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(PollyForward PRIVATE IslUtils PollyForwardFlags)
# Fewer symbols to look up each time that a compiler loads it.
target_link_options(PollyForward PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic-functions>)
target_precompile_headers(PollyForward PRIVATE Support/Common.h)
target_compile_definitions(PollyForward PRIVATE
  POLLY_FORWARD_VERSION="${PROJECT_VERSION}")

# With CMAKE_UNITY_BUILD, each folder is compiled as one file.
set_target_properties(PollyForward PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(Source IN LISTS Sources)
  cmake_path(GET Source PARENT_PATH Folder)
  cmake_path(GET Folder FILENAME Folder)
  set_source_files_properties(${Source} PROPERTIES UNITY_GROUP ${Folder})
endforeach()

include(Package/Package.cmake)
