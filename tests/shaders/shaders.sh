#!/usr/bin/env bash
# Checks exported shaders: shaders.sh BUILD CHECK [ARGUMENTS...]
build=$(readlink -f "$1")
own=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/install/common.sh
source "$own/../install/common.sh"
# shellcheck source=tests/export/awkward.sh
source "$root/tests/export/awkward.sh"

export NOISEC=$build/bin/noisec NOISEC_SOURCE_DIR=$root
page=$root/tools/designer/page
modules=$build/tools/designer/page/node_modules

# validate SCRIPTS...: exports each twice into one shader, in 2D and in 3D, and compiles that.
# A module only declares the functions that read pixels, and a host defines them.
with_pixel_readers() {
    cat "$@"
    sed -En 's/^(float \w+_pixel_\w+\(.*\));$/\1 { return float(pixel.x); }/p' "$@"
}

validate() {
    local script language
    for script; do
        for language in glsl hlsl; do
            "$NOISEC" export "$script" -o "solid.$language" --dims 3
            "$NOISEC" export "$script" -o "natural.$language"
        done
        {
            with_pixel_readers solid.hlsl natural.hlsl
            echo 'float4 main() : SV_Target { return solid_default_options().lod_spacing; }'
        } >both.hlsl
        glslangValidator -D -V -Od --keep-uncalled -S frag -e main both.hlsl -o both.spv >log ||
            fail "$script as HLSL: $(cat log)"
        {
            echo '#version 330'
            with_pixel_readers solid.glsl natural.glsl
            echo 'void main() {}'
        } >both.frag
        glslangValidator both.frag >log || fail "$script as GLSL 3.30: $(cat log)"
    done
}

validate_builtins() {
    validate "$own"/*.noise "$root/examples/kernels.noise" \
        "$root/tests/language/scripts/imports.noise" "$(awkward_script)"
}

validate_examples() {
    validate "$root"/examples/*.noise "$root"/tests/golden/scripts/*.noise
}

# No Debian package runs HLSL, so this runs it as C++, and traps what DXC leaves undefined.
hlsl_integers() {
    local output x y
    for x in -2147483000 -70001 -33 -1 0 1 4 31 32 12345 2147483000; do
        for y in -9 0 3 30; do
            echo "$x,$y"
        done
    done >points.csv
    {
        cat "$own/integers.noise"
        echo "output long_array = [$(seq -s, 40000)][(7919 * n + m) % 40000]"
        echo 'output noise = floor(16 * (simplex(0.37) + cellular(0.21) + perlin(0.13)))'
    } >script.noise
    "$NOISEC" export script.noise -o k.hlsl
    # DXC gives a bare literal the type of whatever it meets, so none may be an operand.
    expect_no "$(sed -E 's#//.*|/\*[^*]*\*/|^static const [^=]*##g; s/int\(-?[0-9]+\)//g' k.hlsl)" \
        '(^|[^[:alnum:]_.+-])-?[0-9]+([^[:alnum:].]|$)'

    sed -E 's/\bout (\w+) /\1\& /g' k.hlsl >k.inc
    {
        printf '#include "%s"\n' "$own/hlsl_host.hpp" k.inc
        cat <<'END'
#include <cstdio>
void print(float (*output)(int2, float2, k_Options)) {
    std::FILE* points = std::fopen("points.csv", "r");
    for (int x, y; std::fscanf(points, "%d,%d", &x, &y) == 2;) {
        std::printf("%.0f\n", output({x, y}, {}, k_default_options()));
    }
}
int main() {
END
        sed -n 's/^output \(\w*\).*/print(k_\1);/p' script.noise
        echo '}'
    } >main.cpp
    c++ -std=c++17 -fsanitize=signed-integer-overflow,shift,float-cast-overflow \
        -fsanitize-undefined-trap-on-error main.cpp -o main
    sed -n 's/^output \(\w*\).*/\1/p' script.noise | while read -r output; do
        "$NOISEC" sample script.noise --field "$output" --points points.csv --backend scalar
    done | xargs printf '%.0f\n' >expected.txt
    ./main | diff expected.txt -
}

# The tests and the example page, among the designer's packages and settings.
lay_out() {
    ln -s "$modules" node_modules
    cp "$page"/{package.json,tsconfig.json} "$own/playwright.config.ts" .
    mkdir src tests
    cp "$root/examples/plume/plume.js" src
    cp "$own"/*.ts "$page/tests/chromium.ts" tests
    rm tests/playwright.config.ts
}

browser() {
    lay_out
    node "$modules/.bin/playwright" test "$@"
}

types() {
    lay_out
    node "$modules/.bin/tsc" --strict
}

biome() {
    cp "$page/biome.json" "$own"/*.ts "$root/examples/plume/plume.js" \
        "$root/tests/export/run_wasm.cjs" .
    node "$modules/.bin/biome" "$@"
}

lint() {
    biome ci --error-on-warnings
}

format() {
    biome check --write || true
    cp ./*.ts "$own"
    cp plume.js "$root/examples/plume"
    cp run_wasm.cjs "$root/tests/export"
}

"${@:2}"
