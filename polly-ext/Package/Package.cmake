# What users of the plugin get: targets, installed files and packages.

configure_file(Package/polly-forward.cfg
               ${PROJECT_BINARY_DIR}/lib/polly-forward.cfg COPYONLY)

if(NOT PROJECT_IS_TOP_LEVEL)
  add_library(PollyForwardEnable INTERFACE)
  add_library(PollyForward::Enable ALIAS PollyForwardEnable)
  # Under Ninja, depending on a library delays only the link. Depending on a
  # custom target delays compiling too.
  add_custom_target(PollyForwardReady DEPENDS PollyForward)
  add_dependencies(PollyForwardEnable PollyForwardReady)
  polly_forward_define_enable(PollyForwardEnable PollyForward)
  return()
endif()

# Fixed rather than multiarch folders, so that every prefix looks the same.
install(TARGETS PollyForward EXPORT PollyForwardTargets LIBRARY DESTINATION lib
        INCLUDES DESTINATION include/PollyForward)
install(FILES Package/polly-forward.cfg DESTINATION lib)
# The public headers. Their names stay; all other headers are private.
file(STRINGS Package/headers.txt Headers)
foreach(Header IN LISTS Headers)
  cmake_path(GET Header PARENT_PATH Folder)
  install(FILES ${PROJECT_SOURCE_DIR}/${Header}
          DESTINATION include/PollyForward/${Folder})
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/polly-forward)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(PollyForwardConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT PollyForwardTargets NAMESPACE PollyForward::
        DESTINATION lib/cmake/PollyForward)
install(FILES Package/PollyForwardConfig.cmake Package/PollyForwardSupport.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/PollyForwardConfigVersion.cmake
        DESTINATION lib/cmake/PollyForward)

# clang looks for a bare --config name beside its own executable, so the .deb
# puts one there. No other kind of install has it.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/polly-forward.cfg
     "-fpass-plugin=<CFGDIR>/../../PollyForward.so\n")
install(CODE "
  if(\"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" MATCHES \"/DEB/\")
    file(INSTALL \"${CMAKE_CURRENT_BINARY_DIR}/polly-forward.cfg\"
         DESTINATION \"\${CMAKE_INSTALL_PREFIX}/lib/llvm-22/bin\")
  endif()")

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME polly-forward)
set(CPACK_PACKAGE_CONTACT "The PollyForward maintainers")
set(CPACK_DEBIAN_PACKAGE_DEPENDS clang-22)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-22-dev, libpolly-22-dev")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_STRIP_FILES ON)
include(CPack)
