#!/usr/bin/env bash
# Runs examples/luanti in the real server: luanti.sh BUILD CHECK
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"
# shellcheck source=tests/luanti/server.sh
source "$root/tests/luanti/server.sh"

new_world
add_our_mod
small_box=("probe_low = 0,0,0" "probe_high = 1,1,1")

MakesTheBlocksThatRenderGives() {
    # Lua's numbers cannot hold this seed. The box has parts of twelve chunks.
    local seed=18446744073709551557
    serve "fixed_map_seed = $seed" "probe_nodes = true" \
        "probe_low = -622,-10,248" "probe_high = -559,129,311"
    "$build/bin/noisec" render "$root/examples/overworld.noise" --field block --seed "$seed" \
        --size 64x140x64 --start=-622,-10,248 -o blocks.npy
    tail -c $((64 * 140 * 64)) blocks.npy | od -An -v -tu1 -w1 | paste - world/nodes.txt >pairs.txt
    expect_same "0 air
1 default:stone
2 default:dirt
3 default:dirt_with_grass
4 default:water_source
5 default:sand
6 default:snowblock
7 default:tree
8 default:leaves
9 default:obsidian
10 default:stone_with_gold" "$(awk '!seen[$1, $2]++ { print $1, $2 }' pairs.txt | sort -n)"
    # The sky is bright, and the caves are dark.
    expect "$(tail -1 pairs.txt)" 'air 15$'
    grep -q 'air 0$' pairs.txt
}

SaysWhatItLacks() {
    expect "$(refused serve "${small_box[@]}" "secure.trusted_mods =")" 'add it to the setting secure.trusted_mods'
    expect "$(refused serve "${small_box[@]}" "secure.noisec_library = none.so")" 'give the path of libnoisec.so'
    echo 'let rock = simplx()' >world/worldmods/noisec_world/parts.noise
    echo 'import "parts.noise"; output block = parts.rock' >world/worldmods/noisec_world/overworld.noise
    expect "$(refused serve "${small_box[@]}")" "parts.noise:1:12: error: .*did you mean 'simplex'"
    rm world/worldmods/noisec_world/overworld.noise
    expect "$(refused serve "${small_box[@]}")" 'copy overworld.noise'
}

"$2"
