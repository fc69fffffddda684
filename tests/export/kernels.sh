#!/usr/bin/env bash
# Builds and calls exported kernels as a game would: kernels.sh BUILD CHECK
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"
# shellcheck source=tests/export/awkward.sh
source "$root/tests/export/awkward.sh"

noisec=$build/bin/noisec
world=$root/tests/export/world.noise
strict=(-Wall -Wextra -Wshadow -Wconversion -pedantic -Werror)

# calls FILE SPACING [OPTIONS...]: the kernel refuses wrong calls, and fills as `render` does.
# With the SPACING "baked", the options have it.
calls() {
    local lod=("${@:3}") baked=()
    "$noisec" export "$world" --dims 3 --field int,scratch -o "$1" "${lod[@]}"
    case $2 in
        baked) baked=(-DBAKED) ;;
        0) lod=() ;;
        *) lod+=(--lod-spacing "$2") ;;
    esac
    cc -std=c99 -O1 "${strict[@]}" "${baked[@]}" -I. "$root/tests/export/calls.c" "$1" -o calls
    ./calls "$2" >actual.f32
    "$noisec" render "$world" -o expected.f32 --size 83x37x19 --origin 0.5,0,-3 --step 0.25,1,2 \
        --start -9,0,5000000000 --seed 18446744073709551557 --set default=3 --set N=8 \
        --backend simd "${lod[@]}"
    cmp expected.f32 actual.f32
}

CallsOfC() {
    calls world.c 0 --cull-layers
    calls world.c 3 --nyquist 3 --cull-layers
    calls world.c baked --lod-spacing 3 --no-fade
}

CallsOfAnObject() {
    calls world.o 0
    calls world.o 3 --no-fade
    calls world.o baked --lod-spacing 3 --cull-layers
}

# self_test COMPILER [FLAGS...]: prints what the self-test of a kernel built so says.
self_test() {
    "$noisec" export -e "${SCRIPT:-rotate(white(), 0.6)}" -o k.c
    cat >main.c <<'END'
#include <stdio.h>
#include "k.h"
static char scratch[K_SCRATCH_BYTES];
int main(void) { return puts(k_status_text(k_self_test(scratch))) < 0; }
END
    "$@" -c k.c
    cc main.c k.o -lm -z noexecstack -o self_test
    ./self_test
}

LooseFlagsAreRefusedOrFound() {
    expect_same 'no error' "$(self_test cc -O3 -march=native)"
    local flag
    for flag in -ffast-math -Ofast -ffinite-math-only; do
        expect "$(refused cc -O2 "$flag" -c k.c)" 'error.*-ffast-math and its parts'
    done
    expect "$(SCRIPT='f32(0.1 * x)' self_test gcc -O2 -fsingle-precision-constant)" "compiler's flags"
}

# Only clang has flags that no pragma overrides and no macro shows.
LooseFlagsOfClangAreFound() {
    expect_same 'no error' "$(self_test clang-19 -O2 -march=native)"
    local flags
    for flags in '-ffp-contract=fast -march=native' -freciprocal-math -fno-signed-zeros \
        -fno-honor-nans '-fassociative-math -fno-signed-zeros -fno-trapping-math'; do
        # shellcheck disable=SC2086
        expect "$(self_test clang-19 -O2 $flags)" "compiler's flags"
    done
}

# The face is chosen by masks that are the same in every lane. Clang needs about a second, or for ever.
ClangFinishesUniformMasksOfAvx512() {
    "$noisec" export --dims 2 -o cube.c -e 'import planet
        param face: i32 = 0 in [0, 5]
        planet.cube_face(x + 2 * y + 3 * z, 100, face)'
    timeout 120 clang-19 -O2 -march=x86-64-v4 "${strict[@]}" -c cube.c ||
        fail "clang did not compile the kernel"
}

# In some Windows SDKs these macros are calls, which cannot stand in a static initializer.
NanAndInfinityNeedNotBeConstants() {
    cat >math.h <<'END'
#include_next <math.h>
#undef NAN
#undef INFINITY
#undef HUGE_VAL
#undef HUGE_VALF
float at_run_time(void);
#define NAN at_run_time()
#define INFINITY at_run_time()
#define HUGE_VAL at_run_time()
#define HUGE_VALF at_run_time()
END
    local script='[1 / 0, 0 / 0, 2][i32(x)] + min(y, -1 / 0)' lanes
    for lanes in -DNOISEC_PLAIN_C -UNOISEC_PLAIN_C; do
        expect_same 'no error' "$(SCRIPT=$script self_test cc -I. "$lanes")"
    done
}

TwoKernelsShareAFileOfCOrCpp() {
    "$noisec" export -e 'perlin()' -o 'my hills.c'
    "$noisec" export -e 'cellular()' --name cells --dims 3 -o 2.c
    cat >both.c <<'END'
#include "my hills.c"
#include "2.c"
#include <stdio.h>
int main(void) {
    const my_hills_options hills = my_hills_default_options();
    const cells_options cells = cells_default_options();
    float a = 0, b = 0;
    if (my_hills_sample(&hills, 1, 2, &a) != 0 || cells_sample(&cells, 1, 2, 3, &b) != 0) return 1;
    return printf("%.6f %.6f\n", a, b) < 0;
}
END
    local expected
    expected=$(printf '%.6f %.6f' "$("$noisec" sample -e 'perlin()' --at 1,2)" \
        "$("$noisec" sample -e 'cellular()' --at 1,2,3)")
    # With no library, not even that of mathematics.
    cc -std=c99 "${strict[@]}" both.c -o both
    expect_same "$expected" "$(./both)"
    c++ -x c++ -O1 "${strict[@]}" both.c -o both
    expect_same "$expected" "$(./both)"
}

NamesAndCommentsStayInert() {
    local script input fields
    script=$(awkward_script)
    fields=$(sed -n 's/^output \(\w*\).*/\1/p' -- "$script" | paste -sd,)
    "$noisec" export "$script" -o k.nprog
    cat >main.c <<'END'
#include <errno.h>
#include <stdio.h>
#include "k.c"
static char scratch[K_SCRATCH_BYTES];
int main(void) { return puts(k_status_text(k_self_test(scratch))) < 0; }
END
    for input in "$script" k.nprog; do
        "$noisec" export "$input" -o k.c --field "$fields"
        expect_no "$(cat k.h k.c)" $'[\e]|\\?\\?|ends in a backslash'
        cc -std=gnu99 -trigraphs "${strict[@]}" main.c -o main
        expect_same 'no error' "$(./main)"
        c++ -x c++ -fsyntax-only "${strict[@]}" main.c
    done
}

# Nothing here can run these, so it checks that each is whole, and of its system's kind.
ObjectsLinkForWindowsAndMacos() {
    local arch link
    for arch in x86_64 aarch64; do
        "$noisec" export "$world" -o world.obj --target "$arch-pc-windows-msvc"
        # The C runtime has these two.
        echo 'int _fltused; void __chkstk(void) {}' |
            clang-19 --target="$arch-pc-windows-msvc" -x c -c - -o crt.obj
        link=(/dll /noentry /export:world_fill /export:world_sample /export:world_sample_points)
        lld-link-19 "${link[@]}" world.obj crt.obj /out:world.dll
        expect "$(file world.dll)" "DLL.*(${arch/_/-}|${arch^})"

        "$noisec" export "$world" -o world.o --target "$arch-apple-darwin"
        ld64.lld-19 -dylib -arch "${arch/aarch64/arm64}" -platform_version macos 11 11 \
            -exported_symbol _world_fill world.o -o world.dylib
        expect "$(file world.dylib)" "Mach-O 64-bit ${arch/aarch64/arm64} dynamically linked.*NOUNDEFS"
    done
}

"$2"
