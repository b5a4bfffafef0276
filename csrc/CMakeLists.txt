find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_core NO_EXTRAS ${binding_sources})
target_link_libraries(_core PRIVATE nardy_capi)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/src/capi)
install(TARGETS _core LIBRARY DESTINATION nardy)
install(FILES ${PROJECT_SOURCE_DIR}/src/capi/nardy.h nardy_python.h DESTINATION nardy/include)
