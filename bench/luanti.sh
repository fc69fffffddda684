#!/usr/bin/env bash
# Times Luanti's server over the same chunks, with examples/luanti and with its own generators: luanti.sh BUILD
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../tests/install/common.sh"
# shellcheck source=tests/luanti/server.sh
source "$root/tests/luanti/server.sh"

# measure NAME SETTINGS...: from caves to sky. The delay lets the JIT finish first.
measure() {
    serve "fixed_map_seed = 0" "probe_delay = 3" "${@:2}" 2>log.txt >&2 || fail "$(cat log.txt)"
    printf '%-22s%s\n' "$1" "$(cat world/time.txt)"
}

for _ in 1 2 3; do
    new_world
    add_our_mod
    measure overworld.noise "probe_low = 1248,-32,688" "probe_high = 1727,207,1167"
    # Their sea is at 1, so their box lies a chunk lower.
    for generator in v7 valleys singlenode; do
        new_world
        measure "$generator" "mg_name = $generator" "probe_low = 1248,-112,688" "probe_high = 1727,127,1167"
    done
done
