find_package(Threads REQUIRED)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS
  support/*.cpp rules/*.cpp eval/*.cpp search/*.cpp rollout/*.cpp learning/*.cpp engine/*.cpp)
file(GLOB_RECURSE text_sources CONFIGURE_DEPENDS
  notation/*.cpp play/*.cpp review/*.cpp commands/*.cpp)
add_library(nardy_engine STATIC ${engine_sources} ${text_sources})
target_include_directories(nardy_engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nardy_engine PUBLIC Threads::Threads)

# A fused multiply-add rounds once instead of twice, so results would differ between processors.
if(MSVC)
  target_compile_options(nardy_engine PUBLIC /fp:precise /W3)
else()
  target_compile_options(nardy_engine PUBLIC -ffp-contract=off -Wall -Wextra)
endif()

# Code that handles text and JSON gains nothing from more inlining, and takes far longer to compile.
if(NOT MSVC)
  set_source_files_properties(${text_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()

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
