find_package(Threads REQUIRED)

add_library(nardy_engine STATIC)
foreach(layer support rules eval search rollout learning engine)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  compile_together(nardy_engine ${layer} SOURCES ${sources})
endforeach()
foreach(layer notation play review commands)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  compile_together(nardy_engine ${layer} LIGHTLY SOURCES ${sources})
endforeach()
target_include_directories(nardy_engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nardy_engine PUBLIC Threads::Threads)

# A fused multiply-add rounds once instead of twice, so results would differ between processors.
# MSVC would read Cyrillic text in the machine's code page.
if(MSVC)
  target_compile_options(nardy_engine PUBLIC /fp:precise /utf-8 /W3)
else()
  target_compile_options(nardy_engine PUBLIC -ffp-contract=off -Wall -Wextra
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>) # GCC takes a unit's sources for headers.
endif()

# Every tier gives its kernels the same names.
set_source_files_properties(eval/kernels/neon.cpp eval/kernels/simd128.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

# Only the network kernels are built for a newer processor; kernels() picks one at run time.
if(CMAKE_OSX_ARCHITECTURES)
  set(target_processor ${CMAKE_OSX_ARCHITECTURES})
else()
  set(target_processor ${CMAKE_SYSTEM_PROCESSOR})
endif()
if(target_processor MATCHES "^(x86_64|AMD64|amd64)$")
  target_compile_definitions(nardy_engine PRIVATE NARDY_X86)
  set_source_files_properties(eval/kernels/avx2.cpp PROPERTIES
    COMPILE_OPTIONS "$<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2;-mbmi;-mbmi2>")
  set(avx512_options -mavx512bw -mavx512dq -mbmi -mbmi2)
  if(MSVC)
    set(avx512_options /arch:AVX512)
  endif()
  set_source_files_properties(eval/kernels/avx512.cpp PROPERTIES
    COMPILE_OPTIONS "${avx512_options}")
endif()
