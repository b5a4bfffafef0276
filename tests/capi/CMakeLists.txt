enable_language(C)
find_package(Threads REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(capi_test ${test_sources})
set_target_properties(capi_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_include_directories(capi_test PRIVATE ${PROJECT_SOURCE_DIR}/src/capi)
target_compile_definitions(capi_test PRIVATE WEIGHTS="${PROJECT_SOURCE_DIR}/python/nardy/weights/")
target_link_libraries(capi_test PRIVATE nardy_capi Threads::Threads)

# Each runs in a new process, so that `threads` and `fork` meet tables that are not yet built.
foreach(part calls refusals threads fork signature)
  add_test(NAME ${part} COMMAND capi_test ${part})
  set_tests_properties(${part} PROPERTIES TIMEOUT 600)
endforeach()
