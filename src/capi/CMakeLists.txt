add_library(nardy_capi OBJECT)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
compile_together(nardy_capi capi SOURCES ${sources})
target_link_libraries(nardy_capi PUBLIC nardy_engine)

# A wheel reaches the functions through a capsule, and has no library.
if(SKBUILD AND NOT NARDY_TESTS)
  return()
endif()

target_compile_definitions(nardy_capi PRIVATE NARDY_EXPORTING NARDY_LIBRARY)
target_sources(nardy_capi PRIVATE library/weights.cpp)

# MSVC has no assembler that could include the files.
include(CMakeDependentOption)
cmake_dependent_option(NARDY_EMBED_WEIGHTS "Build the networks into the library" ON "NOT MSVC" OFF)
if(NARDY_EMBED_WEIGHTS)
  set(weights ${PROJECT_SOURCE_DIR}/python/nardy/weights)
  file(GLOB weights_files ${weights}/*.safetensors)
  set_source_files_properties(library/weights.cpp PROPERTIES
    COMPILE_DEFINITIONS NARDY_WEIGHTS_FOLDER="${weights}" OBJECT_DEPENDS "${weights_files}")
endif()

option(BUILD_SHARED_LIBS "Build a shared library, and not a static one" ON)
add_library(nardy $<TARGET_OBJECTS:nardy_capi> $<TARGET_OBJECTS:nardy_engine>)
add_library(nardy::nardy ALIAS nardy)
target_link_libraries(nardy PRIVATE ${CMAKE_THREAD_LIBS_INIT})
target_include_directories(nardy INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
set_target_properties(nardy PROPERTIES PUBLIC_HEADER nardy.h SOVERSION 1)
if(UNIX AND NOT APPLE)
  # Or the standard library's templates would be exported too.
  target_link_options(nardy PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nardy)
install(TARGETS nardy EXPORT nardy INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT nardy NAMESPACE nardy:: FILE nardyConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(nardyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nardyConfigVersion.cmake DESTINATION ${package_folder})
