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

# Each script is exported twice into one shader, in 2D and in 3D.
validate() {
    local script language
    for script in "$root"/examples/*.noise "$root"/tests/golden/scripts/*.noise "$own"/*.noise \
        "$root/tests/language/scripts/imports.noise" "$(awkward_script)"; do
        for language in glsl hlsl; do
            "$NOISEC" export "$script" -o "solid.$language" --dims 3
            "$NOISEC" export "$script" -o "natural.$language"
        done
        {
            cat solid.hlsl natural.hlsl
            echo 'float4 main() : SV_Target { return solid_default_options().lod_spacing; }'
        } >both.hlsl
        glslangValidator -D -V -Od --keep-uncalled -S frag -e main both.hlsl -o both.spv >log ||
            fail "$script as HLSL: $(cat log)"
        {
            echo '#version 330'
            cat solid.glsl natural.glsl
            echo 'void main() {}'
        } >both.frag
        glslangValidator both.frag >log || fail "$script as GLSL 3.30: $(cat log)"
    done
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
    cp "$page/biome.json" "$own"/*.ts "$root/examples/plume/plume.js" .
    node "$modules/.bin/biome" "$@"
}

lint() {
    biome ci --error-on-warnings
}

format() {
    biome check --write || true
    cp ./*.ts "$own"
    cp plume.js "$root/examples/plume"
}

"${@:2}"
