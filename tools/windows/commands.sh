# shellcheck shell=bash
# The commands of ./dev for Windows. It sources this, and has the functions and lists that are used.
: "${root:?}" "${cache:?}" "${jobs:?}" "${python:?}" "${build_packages:?}" "${test_packages:?}"

mingw_packages=(clang-19 g++-mingw-w64-x86-64-posix)
windows_packages=(
    "${mingw_packages[@]}" lld-19 llvm-19 libz-mingw-w64-dev dpkg-dev make nasm xz-utils
    python3-build python3-setuptools python3-wheel
)
export NOISEC_WINDOWS_LIBRARIES=$cache/windows/libraries NOISEC_WINE_PREFIX=$cache/windows/wine

# build_windows JIT [CMAKE OPTIONS...], where JIT is ON or OFF.
build_windows() {
    have apt-get || die "the build for Windows needs Debian's source packages, and so apt"
    need "${build_packages[@]}" "${windows_packages[@]}"
    tools/windows/libraries.sh
    if [[ $1 == ON ]]; then
        tools/windows/libraries.sh llvm
    fi
    configure windows -DNOISEC_WERROR=ON "-DNOISEC_JIT=$1" "${@:2}"
    compile windows
}

pack_windows() {
    rm -f build/windows/noisec-*.{zip,whl}
    (cd build/windows && cpack)
    rm -rf build-python/package
    NOISEC_LIBRARY=$root/build/windows/bin/noisec.dll \
        "$python" -m build --wheel --no-isolation --outdir build/windows >build/windows/wheel.log
    ls build/windows/*.{zip,whl}
}

# for_wine FOLDER PACKAGES...: installs programs for Windows in that folder of the cache, once.
for_wine() {
    CONDA_SUBDIR=win-64 from_conda_forge "windows/$1" "${@:2}"
}

need_wine() {
    need wine wine64
    if [[ ! -f $NOISEC_WINE_PREFIX/system.reg ]]; then
        mkdir -p "$NOISEC_WINE_PREFIX"
        # Or it offers to download its own .NET and browser.
        WINEDLLOVERRIDES='mscoree=;mshtml=' tests/windows/wine.sh wineboot -i
    fi
    # Otherwise each test would start all of Wine's services anew.
    WINEPREFIX=$NOISEC_WINE_PREFIX wineserver -p60 &>/dev/null </dev/null || true
    tests/windows/wine.sh wineboot &>/dev/null </dev/null
}

test_windows() {
    need "${test_packages[@]}"
    need_wine
    build_windows ON -DNOISEC_TESTS=ON
    pack_windows
    for_wine python python.exe "Python for Windows" python pip numpy dask-core
    for_wine dotnet dotnet/dotnet.exe ".NET 8 for Windows" dotnet-runtime=8
    export NOISEC_WINDOWS_TOOLS=$cache/windows
    # Wine may have stopped during the build. A test that started it would wait for it to end.
    need_wine
    ctest --preset windows -j "$jobs" -C full -E huge
    pack_dotnet build/windows/bin/noisec.dll
    tests/dotnet/dotnet.sh build under_wine
}

# tidy_for_windows PATTERN FLAGS..., on those of the files on standard input that match.
tidy_for_windows() {
    { grep -E "$1" || true; } | tidy_with_flags --target=x86_64-w64-mingw32 -I. -Iinclude \
        -DNOMINMAX -DWIN32_LEAN_AND_MEAN -w "${@:2}"
}

# The build for Linux knows no flags for these files. Of the libraries, they need only GoogleTest.
tidy_windows() {
    mkdir -p build/lint/googletest
    ln -sf /usr/include/{gmock,gtest} build/lint/googletest
    printf '%s\n' "$@" | tidy_for_windows '/windows/.*\.c$' -std=gnu99 &&
        printf '%s\n' "$@" | tidy_for_windows '/windows/.*\.cpp$' -std=c++20 \
            -isystem build/lint/googletest
}
