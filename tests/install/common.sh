# shellcheck shell=bash
# What the checks of an installed or packaged noisec share.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(dirname "$(dirname "$here")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
    echo "failed: $*" >&2
    exit 1
}

# expect TEXT REGEX
expect() {
    grep -Eq -- "$2" <<<"$1" || fail "expected /$2/ in: $1"
}

# expect_no TEXT REGEX
expect_no() {
    ! grep -Ei -- "$2" <<<"$1" || fail "expected no /$2/, and found the lines above"
}

# expect_same EXPECTED ACTUAL
expect_same() {
    [[ -n $1 && $1 == "$2" ]] || fail "expected '$1', not '$2'"
}

# cached BUILD NAME: a variable of a build's cache.
cached() {
    sed -n "s/^$2:[A-Z]*=//p" "$1/CMakeCache.txt"
}

# manual_example LANGUAGE: the first block of docs/c-api.md in that language.
manual_example() {
    awk -v fence='```' -v language="$1" \
        'open && $0 == fence { exit } open; $0 == fence language { open = 1 }' "$root/docs/c-api.md"
}

# manual_result NOISEC: what those examples should print, as the command line finds it.
manual_result() {
    printf '%.3f\n' "$("$1" sample -e '80 * fbm(simplex(frequency: 0.05), octaves: 5)' --seed 42 \
        --at 5,3)"
}

save_script() {
    echo "$1" >next.noise
    mv next.noise map.noise
}

# await REGEX: reads the host's lines until one matches. The limit only ends a test that hangs.
await() {
    local line count
    for ((count = 0; count < 3000; ++count)); do
        read -r -t 300 line <&"${host[0]}" || break
        [[ ! $line =~ $1 ]] || return 0
    done
    fail "the host did not print /$1/"
}

# check_reloading PROGRAM: edits the script under examples/reload as it runs.
check_reloading() {
    save_script '-1'
    coproc host { "$1" map.noise 2>&1; }
    local pid=$!
    await '^~+$'
    save_script 'simplx()'
    await "map.noise:1:1: error: .*'simplex'"
    await '^~+$'
    save_script 'z'
    await '2D'
    await '^~+$'
    save_script 'x - 8'
    await '^~\.{4}\^+$'
    echo >&"${host[1]}"
    wait "$pid"
}
