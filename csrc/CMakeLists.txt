find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_core NO_EXTRAS ${binding_sources})
# Every unit compiles pybind11 again, so most files share one, which needs little optimising. The
# files with loops over boards or plays share another.
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${binding_sources} PROPERTIES UNITY_GROUP glue)
set_source_files_properties(batches.cpp quick_calls.cpp PROPERTIES UNITY_GROUP loops)
if(NOT MSVC)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/_core.dir/Unity/unity_glue_cxx.cxx
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()
target_compile_options(_core PRIVATE ${NARDY_GLUE_OPTIONS}) # Set by the check under sanitizers.
target_link_libraries(_core PRIVATE nardy_capi)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/src/capi)
install(TARGETS _core LIBRARY DESTINATION nardy)
install(FILES ${PROJECT_SOURCE_DIR}/src/capi/nardy.h nardy_python.h DESTINATION nardy/include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/web/ DESTINATION nardy/_page
  PATTERN tsconfig.json EXCLUDE PATTERN *.d.ts EXCLUDE)
