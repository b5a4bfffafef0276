find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_core NO_EXTRAS ${binding_sources})
# Every unit compiles pybind11 again, so most files share one. The move generators' callers stay
# apart, since a large unit is inlined less.
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(batches.cpp positions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(_core PRIVATE ${NARDY_GLUE_OPTIONS}) # Set by the check under sanitizers.
target_link_libraries(_core PRIVATE nardy_capi)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/src/capi)
install(TARGETS _core LIBRARY DESTINATION nardy)
install(FILES ${PROJECT_SOURCE_DIR}/src/capi/nardy.h nardy_python.h DESTINATION nardy/include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/web/ DESTINATION nardy/_page
  PATTERN tsconfig.json EXCLUDE PATTERN *.d.ts EXCLUDE)
