#!/usr/bin/env bash
# The checks of embedding that build noisec again, or pack it: slow.sh BUILD [CHECKS...]
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache
fi

# A project in C alone fetches the last commit, and builds examples/reload with it.
fetch_content() {
    if [[ ! -e $root/.git ]]; then
        echo "skipped, since this is not a git checkout"
        return
    fi
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C)
include(FetchContent)
FetchContent_Declare(noisec GIT_REPOSITORY "file://$root" GIT_TAG $(git -C "$root" rev-parse HEAD)
    OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(noisec)
add_subdirectory("$root/examples/reload" reload)
END
    # Always the same folder, for ccache's sake.
    local out=$build/fetched
    rm -rf "$out"
    cmake -S . -B "$out" -G Ninja --log-level=WARNING
    cmake --build "$out"
    check_reloading "$out/reload/reload"
    cmake --install "$out" --prefix "$scratch/game"
    [[ ! -e $scratch/game ]] || fail "noisec installed itself with the game"
    rm -rf "$out"
}

without_llvm() {
    # As deep as build/, so that ccache has most of its objects already.
    local out=$root/build-no-llvm
    local configure=(cmake -S "$root" -B "$out" -G Ninja --fresh --log-level=WARNING
        -DCMAKE_DISABLE_FIND_PACKAGE_LLVM=ON -DNOISEC_WERROR=ON)
    expect "$(refused "${configure[@]}")" 'set -DNOISEC_JIT=OFF'
    "${configure[@]}" -DNOISEC_JIT=OFF
    # The stand-in for the JIT is in our own folder of that name.
    local rules
    rules=$(sed 's|backends/llvm||g' "$out/build.ninja")
    expect_no "$rules" '/llvm|llvm-[0-9]|libllvm'
    cmake --build "$out"
    mkdir -p "$out/tests/install"
    local check
    for check in Install ExportsAreThePublicApi LibrariesNeedOnlyTheirOwnDependencies \
        TheProgramRunsAnywhere PkgConfigBuildsTheManualsExample; do
        "$here/installed.sh" "$out" "$check"
    done
    rm -rf "$out"
}

debian_package() {
    cpack --config "$build/CPackConfig.cmake" -B .
    local package=(noisec_*.deb) files file depends
    ls -l "${package[0]}"
    files=$(dpkg-deb --contents "${package[0]}")
    for file in bin/noisec include/noisec/noisec.h include/noisec/noisec.hpp \
        lib/libnoisec{,-compiler,-runtime}.so lib/pkgconfig/noisec.pc \
        lib/cmake/noisec/noisecConfig.cmake share/doc/noisec/{docs/c-api.md,licences/libraries/LLVM.txt}; do
        expect "$files" " root/root .* \./usr/$file( |$)"
    done
    depends=$(dpkg-deb --field "${package[0]}" Depends)
    echo "Depends: $depends"
    expect "$depends" 'libstdc\+\+6'
    expect "$depends" libantlr4-runtime
    expect_no "$depends" 'llvm|-dev|noisec'

    dpkg-deb --extract "${package[0]}" unpacked
    first_example docs/c-api.md c >hills.c
    local flags
    read -ra flags <<<"$(PKG_CONFIG_PATH=unpacked/usr/lib/pkgconfig pkg-config --cflags --libs noisec)"
    "${CC:-cc}" hills.c "${flags[@]}" -o hills
    expect_same "$(manual_result unpacked/usr/bin/noisec)" \
        "$(LD_LIBRARY_PATH=unpacked/usr/lib ./hills)"
}

checks=("${@:2}")
((${#checks[@]} > 0)) || checks=(debian_package without_llvm fetch_content)
run_checks "${checks[@]}"
