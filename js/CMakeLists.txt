# The core as one WebAssembly module, with no generated JavaScript: src/core.js is its host.
set_target_properties(nardy_engine PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(nardy_engine PUBLIC -msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=0)

add_executable(nardy module.cpp)
set_target_properties(nardy PROPERTIES SUFFIX .wasm POSITION_INDEPENDENT_CODE OFF)
target_link_libraries(nardy PRIVATE nardy_engine)

# Above -O1 the link runs Binaryen, and conda-forge's is too old for its Emscripten.
target_link_options(nardy PRIVATE -O1 --no-entry -fwasm-exceptions -sSTANDALONE_WASM
  -sSUPPORT_LONGJMP=0 -sSTACK_SIZE=4MB -sINITIAL_HEAP=1MB -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=1GB LINKER:--stack-first,--compress-relocations)
