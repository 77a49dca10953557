# Shared by this project's build and by its installed package.

# Sets POLLY_FORWARD_LLVM_INCLUDE_DIRS and POLLY_FORWARD_LLVM_ROOT.
function(polly_forward_find_llvm)
  find_program(POLLY_FORWARD_LLVM_CONFIG NAMES llvm-config-22 llvm-config)
  if(POLLY_FORWARD_LLVM_CONFIG)
    execute_process(COMMAND ${POLLY_FORWARD_LLVM_CONFIG} --version --prefix
                    OUTPUT_VARIABLE Answer)
  endif()
  if(NOT Answer MATCHES "^22\\.[^\n]*\n([^\n]*)")
    message(FATAL_ERROR "PollyForward needs LLVM 22: install llvm-22-dev, or "
                        "set POLLY_FORWARD_LLVM_CONFIG to its llvm-config")
  endif()
  set(Root ${CMAKE_MATCH_1})
  if(NOT EXISTS ${Root}/include/llvm/Plugins/PassPlugin.h)
    message(FATAL_ERROR "PollyForward needs LLVM's headers: install llvm-22-dev")
  endif()
  if(NOT EXISTS ${Root}/include/polly/ScopInfo.h)
    message(FATAL_ERROR
            "PollyForward needs Polly's headers: install libpolly-22-dev")
  endif()
  set(POLLY_FORWARD_LLVM_ROOT ${Root} PARENT_SCOPE)
  set(POLLY_FORWARD_LLVM_INCLUDE_DIRS ${Root}/include ${Root}/include/polly
      PARENT_SCOPE)
endfunction()

# Makes the interface target Name turn on the plugin that target Plugin is.
function(polly_forward_define_enable Name Plugin)
  foreach(Language C CXX Fortran)
    set(Compiler "${CMAKE_${Language}_COMPILER_ID} ${CMAKE_${Language}_COMPILER_VERSION}")
    if(CMAKE_${Language}_COMPILER_LOADED AND
       NOT Compiler MATCHES "^(Clang|LLVMFlang) 22\\.")
      message(FATAL_ERROR "PollyForward works with clang 22 and flang 22 only, "
                          "but the ${Language} compiler is ${Compiler}")
    endif()
  endforeach()
  target_compile_options(${Name} INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX,Fortran>:-fpass-plugin=$<TARGET_FILE:${Plugin}>>")
endfunction()
