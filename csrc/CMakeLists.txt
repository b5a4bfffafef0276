find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS module.cpp)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
compile_together(_core glue LIGHTLY SOURCES ${sources})
# These loop over boards or plays.
compile_together(_core loops SOURCES batches.cpp columns.cpp games.cpp quick_calls.cpp rows.cpp search.cpp)
target_compile_options(_core PRIVATE ${NARDY_GLUE_OPTIONS}) # Set by the check under sanitizers.
target_link_libraries(_core PRIVATE nardy_capi)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/src/capi)
install(TARGETS _core LIBRARY DESTINATION nardy)
install(FILES ${PROJECT_SOURCE_DIR}/src/capi/nardy.h nardy_python.h DESTINATION nardy/include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/web/ DESTINATION nardy/_page
  PATTERN tsconfig.json EXCLUDE PATTERN *.d.ts EXCLUDE)
