#!/usr/bin/env bash
# Uses an installed copy of noisec as its users would: installed.sh BUILD CHECK
# `Install` comes first, and makes the copy that the other checks share.
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

prefix=$build/tests/install/prefix
lib=$prefix/$(cached "$build" CMAKE_INSTALL_LIBDIR)
noisec=$prefix/bin/noisec
strict=(-Wall -Wextra -Wconversion -pedantic -Werror)
export PKG_CONFIG_PATH=$lib/pkgconfig

Install() {
    rm -rf "$prefix"
    cmake --install "$build" --prefix "$scratch/first" >/dev/null
    # Everything else runs on a tree that has been moved.
    mv "$scratch/first" "$prefix"
    expect_no "$(cat "$lib"/pkgconfig/* "$lib"/cmake/noisec/*)" "$scratch|$root/"
    expect_no "$(readelf -d "$noisec" "$lib"/*.so)" 'R(UN)?PATH'
}

exported() {
    nm -DC --defined-only "$1" | awk '$2 != "A"' | cut -d' ' -f3- | sed 's/@.*//' | sort -u
}

ExportsAreThePublicApi() {
    local symbols name
    symbols=$(for name in "$lib"/*.so; do exported "$name"; done | sort -u)
    expect_no "$(search -Ev '^(noisec_|((typeinfo|typeinfo name|vtable) for )?noisec::)' \
        <<<"$symbols")" .
    expect_no "$symbols" '^noisec::[a-z]+::State::'
    # Each part of each C++ name is in a public header.
    local headers
    headers=$(cat "$prefix"/include/noisec/*.hpp | grep -v '^ *//')
    while read -r name; do
        grep -qw "$name" <<<"$headers" || fail "'$name' is exported, but is not public"
    done < <(sed -En 's/<[^>]*>//g; s/^([a-z ]+ for )?noisec::([^([]*).*/\2/p' <<<"$symbols" |
        grep -oE '\w+' | sort -u)

    # The C functions are exactly those of the header, and the runtime has its own share of them.
    declared() {
        "${CC:-cc}" -E -P -I"$prefix/include" -x c - | grep -oE '\bnoisec_\w+\(' | tr -d '(' | sort
    }
    diff <(declared <"$prefix/include/noisec/noisec.h") <(grep ^noisec_ <<<"$symbols")
    diff <(sed '/From here on, link noisec::compiler/,$c#endif' "$prefix/include/noisec/noisec.h" |
        declared) <(exported "$lib/libnoisec-runtime.so" | grep ^noisec_)

    # Nothing public lacks NOISEC_API, as far as the command line can tell.
    local wanted
    wanted=$(find "$build/tools/cli" -name '*.o' -exec nm -Cu {} + | sed -En 's/^ *U noisec::/noisec::/p' |
        grep -Ev '^noisec::(cli|designer|lsp|platform|tools|unicode)::' | sort -u)
    expect "$wanted" '^noisec::compile\('
    expect_no "$(comm -23 <(echo "$wanted") <(exported "$lib/libnoisec.so"))" .
}

LibrariesNeedOnlyTheirOwnDependencies() {
    expect "$(readelf -d "$lib/libnoisec.so")" 'SONAME.*\[libnoisec\.so\.[0-9]'
    # By bare names, since the folder's may have "llvm" in it.
    cd "$lib" || exit
    expect_no "$(ldd -r ./libnoisec-runtime.so 2>&1)" 'llvm|antlr|undefined|not found'
    expect_no "$(ldd -r ./*.so 2>&1)" 'llvm|libz3|undefined|not found'
    expect_no "$(nm -Du ./*.so)" llvm
}

LicencesComeAlong() {
    cd "$prefix/share/doc/noisec/licences" || exit
    local name
    for name in libraries/{ANTLR,utfcpp,xsimd,xxHash} program/{CLI11,fmt,nlohmann-json}; do
        expect "$(cat "$name.txt")" Copyright
    done
    if [[ $(cached "$build" NOISEC_JIT) == ON ]]; then
        expect "$(cat libraries/LLVM.txt)" 'TERMS AND CONDITIONS FOR USE, REPRODUCTION'
    fi
    if [[ -z $(cached "$build" NOISEC_WHY_NO_DESIGNER) ]]; then
        expect "$(cat program/cpp-httplib.txt)" Copyright
        expect "$(cat program/designer-page.txt)" '^==== preact$'
    fi
}

TheProgramRunsAnywhere() {
    cp "$noisec" .
    expect_no "$(ldd noisec)" 'llvm|antlr|libnoisec'
    cp "$root/tests/language/scripts/rift.noise" .
    expect "$(cat rift.noise)" '^import rift'
    expect_same "$("$build/bin/noisec" sample rift.noise --at 1.5,2.5,3.5)" \
        "$(env -i ./noisec sample rift.noise --at 1.5,2.5,3.5)"

    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(tool LANGUAGES NONE)
find_package(noisec REQUIRED COMPONENTS cli)
add_custom_target(version ALL COMMAND noisec::cli --version)
END
    cmake -S . -B out -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -Dnoisec_DIR="$lib/cmake/noisec"
    expect "$(cmake --build out)" "noisec $(pkg-config --modversion noisec)"
}

build_example() {
    cmake -S "$prefix/share/doc/noisec/examples/$1" -B out -G Ninja -DCMAKE_PREFIX_PATH="$prefix" \
        "-DCMAKE_$2_FLAGS=${strict[*]}"
    cmake --build out
}

ChunksExample() {
    build_example chunks CXX
    # 128 × 128 columns, each solid from -32 up to 9, in three layers of 8 × 8 chunks.
    echo 'output density = 9.5 - y' >flat.noise
    expect_same "1024 chunks, 832 of air, $((128 * 128 * 42)) solid voxels" \
        "$(out/chunks flat.noise 3)"
    local alone
    alone=$(out/chunks "$root/examples/terrain.noise" 1)
    expect "$alone" ' [1-9][0-9]* of air, [1-9][0-9]* solid'
    expect_same "$alone" "$(out/chunks "$root/examples/terrain.noise" 4)"
    # The library's exception is caught in the host.
    echo 'output density = simplx()' >broken.noise
    expect "$(out/chunks broken.noise 1 2>&1 || echo "exit $?")" '^exit 1$'
}

ReloadExample() {
    build_example reload C
    check_reloading out/reload
}

GameExample() {
    cp -r "$prefix/share/doc/noisec/examples/game" source
    local format expected
    for format in c object; do
        [[ $format == c || $(cached "$build" NOISEC_JIT) == ON ]] || continue
        # A game's own flags do not reach the kernel.
        cmake -S source -B "$format" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DKERNEL_FORMAT="$format" \
            "-DCMAKE_C_FLAGS=${strict[*]} -ffast-math"
        cmake --build "$format"
        expect_no "$(ldd "$format/game")" 'noisec|llvm|tbb|stdc'
        expected=$("$noisec" sample source/island.noise --seed 7 --set ruggedness=0.8 --at 0,0)
        expect "$("$format/game" 7)" "^You land at $(printf %.3f "$expected") m"
    done
    expect "$(c/game 7)" '~.*[.^].*~'
    expect "$(cmake --build c)" 'no work to do'
    # An import counts as a dependency.
    echo 'fn falloff(radius) = 99' >source/shapes.noise
    cmake --build c
    expect_no "$(c/game 7)" '~'
}

# The project's policies are old, and its variables are named like the words that FORMAT takes.
AKernelIgnoresTheProjectsVariablesAndPolicies() {
    echo x >flat.noise
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES C)
find_package(noisec REQUIRED COMPONENTS cli)
set(c 1)
set(object 2)
noisec_add_kernel(flat SCRIPT flat.noise NAME off)
noisec_add_kernel(never_built SCRIPT flat.noise FORMAT object)
END
    cmake -S . -B out -G Ninja -Werror=dev -DCMAKE_PREFIX_PATH="$prefix"
    expect "$(cmake --build out --target flat --verbose)" ' -fno-fast-math -ffp-contract=off .*/off\.c'
    expect "$(cmake --build out --target flat)" 'no work to do'
}

# A toolchain shows find_package only its pointer size, so the test needs no cross compiler.
A32BitBuildFindsOnlyTheProgram() {
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES NONE)
set(CMAKE_SIZEOF_VOID_P 4)
find_package(noisec ${wanted})
message(STATUS "found: ${noisec_FOUND} ${noisec_runtime_FOUND}")
add_custom_target(version ALL COMMAND noisec::cli --version)
END
    finds() {
        cmake -S . -B out -G Ninja --fresh -Dnoisec_DIR="$lib/cmake/noisec" "-Dwanted=$1"
    }
    expect "$(finds '0.1;REQUIRED;COMPONENTS;cli;OPTIONAL_COMPONENTS;runtime')" 'found: 1 FALSE$'
    expect "$(cmake --build out)" "noisec $(pkg-config --modversion noisec)"
    expect "$(refused finds 'REQUIRED;COMPONENTS;cli;runtime')" '\(64bit\)'
    expect "$(refused finds REQUIRED)" '\(64bit\)'
    expect "$(refused finds '999;REQUIRED;COMPONENTS;cli')" '"999"'
}

# compile_c SOURCE PACKAGES [FLAGS...] makes ./host.
compile_c() {
    local flags
    read -ra flags <<<"$(pkg-config --cflags --libs "$2")"
    "${CC:-cc}" -std=c99 "${strict[@]}" "$1" "${@:3}" "${flags[@]}" -Wl,-rpath,"$lib" -o host
}

PkgConfigBuildsTheManualsExample() {
    first_example docs/c-api.md c >hills.c
    compile_c hills.c noisec
    expect_same "$(manual_result "$noisec")" "$(./host)"
}

AHostMayLinkTwoOfTheLibraries() {
    first_example docs/c-api.md c >hills.c
    compile_c hills.c 'noisec-runtime noisec'
    expect "$(grep -m1 libnoisec <<<"$(ldd host)")" libnoisec-runtime
    expect_same "$(manual_result "$noisec")" "$(./host)"
    # The failure is in one library, and its message is read from the other.
    sed -i s/simplex/simplx/ hills.c
    compile_c hills.c 'noisec-runtime noisec'
    expect "$(refused ./host)" "^script:2:[0-9]+: error: .*'simplx'"
}

AnyThreadMayExitInMidCompile() {
    "${CC:-cc}" -std=gnu99 "${strict[@]/-pedantic/-Wall}" -I"$prefix/include" "$here/exiting_host.c" -pthread -ldl -o host
    local delay
    for delay in 0 1 2 4 6 9 13 18 25 35 50 80; do
        ./host "$lib/libnoisec.so" "$delay" || fail "status $? at an exit after $delay ms"
    done
}

AnExitHandlerMayOutliveTheLibrarysStatics() {
    "${CC:-cc}" -std=gnu99 "${strict[@]/-pedantic/-Wall}" -I"$prefix/include" "$here/late_host.c" -ldl -o host
    ./host "$lib/libnoisec.so" >values.txt
    expect "$(head -n 1 values.txt)" '^-?0\.[0-9]+$'
    expect "$(uniq -c values.txt)" '^ *3 '
}

AHostMayHaveItsOwnLlvm() {
    compile_c "$here/llvm_host.c" noisec -rdynamic -ldl
    expect_same "$(manual_result "$noisec")" "$(./host)"
    # Then with each real LLVM that the machine has, loaded ahead of noisec and in use.
    local llvm found=0
    while read -r llvm; do
        echo "beside $llvm"
        expect_same "$(manual_result "$noisec")" "$(LD_PRELOAD=$llvm ./host with-llvm)"
        found=1
    done < <(PATH=$PATH:/sbin ldconfig -p | awk '/libLLVM/ { print $NF }' | xargs -r readlink -f |
        sort -u)
    ((found)) || fail "ldconfig lists no shared LLVM to load"
}

"$2"
