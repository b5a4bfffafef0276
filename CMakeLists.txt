cmake_minimum_required(VERSION 3.21)

file(STRINGS src/support/release.hpp version_line REGEX "kRelease = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(nardy VERSION ${version} LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_MESSAGE NEVER)

option(NARDY_TESTS "Build the tests of the C API, for CTest" OFF)
option(NARDY_FUZZ "Build the fuzzers, and everything under ASan and UBSan. Needs Clang" OFF)
if(NARDY_FUZZ)
  add_compile_options(-g -UNDEBUG -fsanitize=fuzzer-no-link,address,undefined
    -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# Adds SOURCES to the target as one translation unit, since most of the time of a small file goes
# into its headers. A file with options of its own stays apart. LIGHTLY is for code that handles
# text and JSON, which gains little from more inlining and takes far longer to compile with it.
function(compile_together target unit)
  cmake_parse_arguments(arg LIGHTLY "" SOURCES ${ARGN})
  target_sources(${target} PRIVATE ${arg_SOURCES})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${arg_SOURCES} PROPERTIES UNITY_GROUP ${unit})
  if(arg_LIGHTLY AND NOT MSVC)
    set_source_files_properties(
      ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O1>>)
  endif()
endfunction()

add_subdirectory(src)
if(EMSCRIPTEN)
  add_subdirectory(js)
  return()
endif()
add_subdirectory(src/capi)
if(SKBUILD)
  add_subdirectory(csrc)
endif()
if(NARDY_TESTS)
  enable_testing()
  add_subdirectory(tests/capi)
endif()
if(NARDY_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
