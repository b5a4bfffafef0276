cmake_minimum_required(VERSION 3.21)
project(advise LANGUAGES C)

find_package(nardy 0.1 REQUIRED)
add_executable(advise advise.c)
target_compile_features(advise PRIVATE c_std_99)
target_link_libraries(advise PRIVATE nardy::nardy)
