#!/usr/bin/env bash
# Builds the libraries that noisec needs as WebAssembly, into NOISEC_WEB_TOOLS/libraries.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
prefix=${NOISEC_WEB_TOOLS:?}/libraries
system="the web"
# shellcheck source=tools/cross/debian_sources.sh
source "$here/../cross/debian_sources.sh"

configure() {
    cmake -S "$1" -B build -G Ninja -Wno-dev --toolchain "$here/../../cmake/WebToolchain.cmake" \
        --install-prefix "$prefix" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG -w' -DBUILD_SHARED_LIBS=OFF "${@:2}"
}

build_zlib() {
    # Its own CMake files insist on a shared library too.
    mkdir -p build "$prefix/lib"
    cd build
    "$NOISEC_WEB_TOOLS/emscripten/bin/emcc" -O2 -w -DHAVE_UNISTD_H -c ../source/*.c
    "$NOISEC_WEB_TOOLS/emscripten/bin/llvm-ar" rcs "$prefix/lib/libz.a" ./*.o
    cd ..
    cp source/{zconf,zlib}.h "$prefix/include"
}

copy_headers libfast-float-dev libimath-dev libxxhash-dev libutfcpp-dev nlohmann-json3-dev
# Debian's xsimd has no WebAssembly, and its fast_float reads no integers, so only its licence is kept.
rm -r "$prefix/include/fast_float"
cp -r "$NOISEC_WEB_TOOLS"/extras/include/{fast_float,xsimd} "$prefix/include"
library antlr4-cpp-runtime build_antlr
# Only the designer needs these.
library fmtlib with_cmake source -DFMT_DOC=OFF -DFMT_TEST=OFF
library zlib build_zlib
library libpng1.6 with_cmake source -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF -DAWK=OFF
library tiff with_cmake source -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF
