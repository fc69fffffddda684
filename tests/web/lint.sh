#!/usr/bin/env bash
# Checks the scripts for the web, which needs no Emscripten: lint.sh BUILD types|lint|format
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"

"$root/tools/web/stage.sh" .
ln -s "$build/tools/designer/page/node_modules" node_modules
mapfile -t files < <(find bench/web examples/flyover tests/web tools/designer/site tools/web \
    -regex '.*\.\(ts\|m?js\|json\)' ! -name '*.g.ts')

case $2 in
    types) node node_modules/.bin/tsc --strict -p tools/web ;;
    lint) node node_modules/.bin/biome ci --error-on-warnings "${files[@]}" ;;
    format)
        node node_modules/.bin/biome check --write "${files[@]}" || true
        cp --parents "${files[@]}" "$root"
        ;;
    *) fail "there is no check '$2'" ;;
esac
