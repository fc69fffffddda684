# shellcheck shell=bash
# Runs Luanti's server in the current folder. It needs tests/install/common.sh, and `build`.
: "${root:?}" "${build:?}"

# Debian's package minetest-server would start a public server as it is installed. This is the same code.
luanti=$(PATH=$PATH:/usr/games command -v minetest) ||
    fail "this needs Luanti, which is Debian's package minetest"

new_world() {
    rm -rf world
    mkdir -p world/worldmods
    cp -r "$root/tests/luanti/probe" world/worldmods
}

add_our_mod() {
    cp -r "$root/examples/luanti" world/worldmods/noisec_world
    cp "$root/examples/overworld.noise" world/worldmods/noisec_world
}

# serve SETTINGS...: until the probe stops it.
serve() {
    local port
    port=$(python3 -c 'import socket
with socket.socket(type=socket.SOCK_DGRAM) as free:
    free.bind(("127.0.0.1", 0))
    print(free.getsockname()[1])')
    printf '%s\n' "bind_address = 127.0.0.1" "ipv6_server = false" "port = $port" \
        "prometheus_listener_address = 127.0.0.1:0" \
        "secure.trusted_mods = noisec_world" "secure.noisec_library = $build/lib/libnoisec.so" \
        "$@" >server.conf
    HOME=$PWD "$luanti" --server --world world --gameid minetest --config server.conf --logfile ''
}
