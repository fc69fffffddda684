#!/usr/bin/env bash
# Builds the libraries that noisec needs for Windows, from Debian's source packages:
# libraries.sh [llvm]. They are installed in NOISEC_WINDOWS_LIBRARIES, each only once.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
prefix=${NOISEC_WINDOWS_LIBRARIES:?}
system=Windows
# shellcheck source=tools/cross/debian_sources.sh
source "$here/../cross/debian_sources.sh"

# configure FOLDER OPTIONS...
configure() {
    # MinGW's C++ library emulates thread-local storage, and std::call_once shares some with it.
    CXXFLAGS=-femulated-tls cmake -S "$1" -B build -G Ninja -Wno-dev \
        --toolchain "$here/../../cmake/WindowsToolchain.cmake" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG -w' \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DZLIB_USE_STATIC_LIBS=ON "${@:2}"
}

build_tbb() {
    # Or each DLL that holds it would export its functions.
    sed -i 's/__declspec(dllexport)//' source/include/oneapi/tbb/detail/_export.h
    with_cmake source -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBB_ENABLE_IPO=OFF -DTBBMALLOC_BUILD=OFF \
        -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
}

build_isal() {
    make -C source -f Makefile.unx -j "$jobs" arch=mingw AS=nasm DEBUG= DEBUG_nasm= lib
    install -D -m 644 source/bin/isa-l.a "$prefix/lib/libisal.a"
    install -D -m 644 -t "$prefix/include/isa-l" source/include/*.h
}

build_llvm() {
    configure source/llvm -DLLVM_HOST_TRIPLE=x86_64-w64-windows-gnu \
        '-DLLVM_TARGETS_TO_BUILD=X86;AArch64;WebAssembly' \
        -DLLVM_NATIVE_TOOL_DIR=/usr/lib/llvm-19/bin \
        -DLLVM_TABLEGEN=/usr/lib/llvm-19/bin/llvm-tblgen \
        -DLLVM_INCLUDE_{TOOLS,UTILS,TESTS,EXAMPLES,BENCHMARKS,DOCS,RUNTIMES}=OFF \
        -DLLVM_ENABLE_{ZLIB,ZSTD,LIBXML2,BINDINGS,BACKTRACES,CRASH_OVERRIDES,PLUGINS}=OFF \
        "-DCMAKE_PROJECT_LLVM_INCLUDE=$here/PrecompileLlvm.cmake"
    cmake --build build -j "$jobs" --target LLVMOrcJIT LLVMPasses \
        LLVM{X86,AArch64,WebAssembly}{CodeGen,AsmParser,Desc,Info}
    # Only those archives are installed, and the ones that they needed.
    local archives
    archives=$(basename -s .a build/lib/libLLVM*.a | sed 's/^lib//' | paste -sd ';')
    cmake build "-DLLVM_DISTRIBUTION_COMPONENTS=$archives;llvm-headers;cmake-exports"
    cmake --build build --target install-distribution
}

# correct HEADER SED_ARGUMENTS...: makes a copy of a header of the C++ library, which is found first.
correct() {
    local header=(/usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++/bits/"$1")
    mkdir -p "$prefix/corrected/bits"
    [[ -f $prefix/corrected/bits/$1 ]] || sed "${@:2}" "${header[0]}" >"$prefix/corrected/bits/$1"
}

# Two faults that gcc 12.2 has on Windows.
correct_headers() {
    # A path reads a narrow string as Latin-1, though it writes UTF-8.
    correct fs_path.h \
        's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/'
    # An atomic's wait can miss its notice and never end, unless both hold the lock.
    correct atomic_wait.h -e 's/^\tif (__all)$/\tlock_guard<mutex> __l(_M_mtx);\n&/' \
        -e 's/_M_cv.wait(_M_mtx);/if (__atomic_load_n(__addr, __ATOMIC_SEQ_CST) == __old) &/'
}

if [[ ${1:-} == llvm ]]; then
    library llvm-toolchain-19 build_llvm
    exit
fi
correct_headers
copy_headers libxsimd-dev libxxhash-dev libutfcpp-dev opencl-c-headers libcli11-dev \
    nlohmann-json3-dev
library fmtlib with_cmake source -DFMT_DOC=OFF -DFMT_TEST=OFF
library onetbb build_tbb
library antlr4-cpp-runtime build_antlr
library cpp-httplib with_cmake source -DHTTPLIB_USE_{OPENSSL,ZLIB,BROTLI}_IF_AVAILABLE=OFF
library libisal build_isal
# With awk, it would ask the compiler about Linux.
library libpng1.6 with_cmake source -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF -DAWK=OFF
library libjpeg-turbo with_cmake source -DENABLE_SHARED=OFF -DWITH_{SIMD,TURBOJPEG}=OFF
library libzstd with_cmake source/build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED,CONTRIB}=OFF
library tiff with_cmake source -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF
library imath with_cmake source
library openexr with_cmake source -DOPENEXR_{BUILD_TOOLS,INSTALL_TOOLS,INSTALL_EXAMPLES}=OFF
library googletest with_cmake source
