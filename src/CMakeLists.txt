find_package(Threads REQUIRED)

file(GLOB engine_sources CONFIGURE_DEPENDS
  support/*.cpp rules/*.cpp eval/*.cpp search/*.cpp rollout/*.cpp)
add_library(nardy_engine STATIC ${engine_sources})
target_include_directories(nardy_engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nardy_engine PUBLIC Threads::Threads)

# A fused multiply-add rounds once instead of twice, so results would differ between processors.
if(MSVC)
  target_compile_options(nardy_engine PUBLIC /fp:precise /W3)
else()
  target_compile_options(nardy_engine PUBLIC -ffp-contract=off -Wall -Wextra)
endif()
