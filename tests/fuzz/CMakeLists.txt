if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "NARDY_FUZZ needs libFuzzer: configure with -DCMAKE_CXX_COMPILER=clang++")
endif()

# Tracing each comparison in the network's loops would take half of the time.
target_compile_options(nardy_engine PRIVATE -fno-sanitize-coverage=trace-cmp)

foreach(subject commands matches calls weights)
  add_executable(fuzz_${subject} ${subject}.cpp)
  target_link_libraries(fuzz_${subject} PRIVATE nardy_capi)
  target_link_options(fuzz_${subject} PRIVATE -fsanitize=fuzzer)
endforeach()
