# Cross builds of the C API's tests, for .ci/platforms and .ci/checks/musl to source.

# build NAME [CMAKE OPTION...] builds $TARGET, or else capi_test, in build/NAME.
build() {
  cmake -S . -B "build/$1" -G Ninja --log-level=WARNING -DNARDY_TESTS=ON "${@:2}" >/dev/null
  cmake --build "build/$1" --target "${TARGET:-capi_test}" -- --quiet
}

# zig NAME TRIPLE SYSTEM PROCESSOR [CMAKE OPTION...] does so with the Clang of the ziglang package.
zig() {
  local tools=$PWD/build/$1/tools tool
  mkdir -p "$tools"
  for tool in cc c++ ar ranlib; do
    local target="-target $2 -g0"
    [[ $2 != x86_64-* ]] || target+=" -mevex512" # Zig forbids 512-bit vectors unless told.
    [[ $tool == c* ]] || target=
    printf '#!/bin/sh\nexec python -m ziglang %s %s "$@"\n' "$tool" "$target" >"$tools/$tool"
    chmod +x "$tools/$tool"
  done
  build "$1" -DCMAKE_SYSTEM_NAME="$3" -DCMAKE_SYSTEM_PROCESSOR="$4" \
    -DCMAKE_C_COMPILER="$tools/cc" -DCMAKE_CXX_COMPILER="$tools/c++" -DCMAKE_AR="$tools/ar" \
    -DCMAKE_RANLIB="$tools/ranlib" -DCMAKE_LINK_DEPENDS_USE_LINKER=OFF \
    -DCMAKE_CXX_SCAN_FOR_MODULES=OFF "${@:5}"
}
