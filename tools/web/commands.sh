# shellcheck shell=bash
# The commands of ./dev for the web. It sources this, and has the functions and lists that are used.
: "${root:?}" "${cache:?}" "${build_packages:?}" "${test_packages:?}"

web_packages=(dpkg-dev libfast-float-dev libimath-dev xz-utils)
web_stage=$root/build/web/stage

need_emscripten() {
    from_conda_forge web/emscripten bin/emcc Emscripten emscripten=4.0.9
    # The Binaryen that comes with it is too old to optimise what it makes.
    from_conda_forge web/extras bin/wasm-opt "Binaryen, xsimd and fast_float" \
        binaryen=121 xsimd=14 fast_float=8
    export NOISEC_WEB_TOOLS=$cache/web EM_BINARYEN_ROOT=$cache/web/extras \
        EMSDK_PYTHON=$cache/web/emscripten/bin/python3
}

stage_web() {
    tools/web/stage.sh "$web_stage"
    if ! cmp -s "$web_stage"/{package-lock.json,node_modules/.installed}; then
        (cd "$web_stage" && npm ci --include=dev --prefer-offline --loglevel=error)
        cp "$web_stage"/{package-lock.json,node_modules/.installed}
    fi
}

build_web() {
    have apt-get || die "the build for the web needs Debian's source packages, and so apt"
    need "${build_packages[@]}" "${web_packages[@]}"
    need_emscripten
    tools/web/libraries.sh
    configure web -DNOISEC_WERROR=ON
    compile web
    stage_web
    local version
    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/web/CMakeCache.txt)
    rm -f build/web/noisec-*.tgz
    (cd "$web_stage" && node tools/web/build.mjs "$root/build/web" "$version")
    ls -d build/web/{noisec-*.tgz,site}
}

# in_web_stage FOLDER ARGUMENTS...: runs Playwright there.
in_web_stage() {
    (
        cd "$web_stage/$1" || exit
        NOISEC=$root/build/bin/noisec NOISEC_SOURCE_DIR=$root NOISEC_WEB=$root/build/web \
            NOISEC_LIBRARY=$root/build/lib/libnoisec.so NOISEC_BACKEND=jit CC=cc CXX=c++ \
            node "$web_stage/node_modules/.bin/playwright" test "${@:2}"
    )
}

# test_web [--full]
test_web() {
    need "${test_packages[@]}"
    build_web
    configure_default TESTS
    compile default noisec noisec_jit_shared web_cases
    local slow=(--grep-invert @slow)
    [[ -z ${1:-} ]] || slow=()
    in_web_stage tests/web "${slow[@]}"
    in_web_stage tools/designer/page --project=site --workers=2 "${slow[@]}"
}

# bench_web FOLDER, in which npm has installed the packages to compare with.
bench_web() {
    need "${test_packages[@]}" clang-19
    build_web >&2
    build_program noisec
    PEERS=$1 in_web_stage bench/web
}
