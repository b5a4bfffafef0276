cmake_minimum_required(VERSION 3.21)
project(examples LANGUAGES C CXX) # A static nardy needs the C++ linker.

find_package(nardy 0.2 REQUIRED)
foreach(example advise match)
  add_executable(${example} ${example}.c)
  target_compile_features(${example} PRIVATE c_std_99)
  target_link_libraries(${example} PRIVATE nardy::nardy)
endforeach()
