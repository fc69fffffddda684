# shellcheck shell=bash
# What the shell tests share. Sourcing it moves to an empty folder, which is removed at the end.
set -Eeuo pipefail
shopt -s inherit_errexit
export LC_ALL=C

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(dirname "$(dirname "$here")")
scratch=$(mktemp -d)
cd "$scratch" || exit

# `set -e` misses a command that fails inside `expect "$(...)"` or `<(...)`, since it ends only that
# subshell. So each failure also leaves a file, which fails the whole test.
fail() {
    echo "failed: $*" >&2
    touch "$scratch/.failed"
    exit 1
}

finish() {
    local status=$?
    [[ ! -e $scratch/.failed ]] || status=1
    rm -rf "$scratch"
    exit "$status"
}

trap 'fail "status $? from: $BASH_COMMAND"' ERR
trap finish EXIT

# refused COMMAND...: prints all that a command says, which must end in an error but not in a crash.
refused() {
    local status=0
    "$@" 2>&1 || status=$?
    ((status > 0 && status < 126)) || fail "expected an error, not status $status, from: $*"
}

# search GREP_ARGUMENTS...: as grep, but finding nothing is no failure.
search() {
    grep "$@" || (($? == 1))
}

# expect TEXT REGEX
expect() {
    grep -Eq -- "$2" <<<"$1" || fail "expected /$2/ in: $1"
}

# expect_no TEXT REGEX
expect_no() {
    local found
    found=$(search -Ei -- "$2" <<<"$1")
    [[ -z $found ]] || fail "expected no /$2/, and found: $found"
}

# expect_same EXPECTED ACTUAL
expect_same() {
    [[ -n $1 && $1 == "$2" ]] || fail "expected '$1', not '$2'"
}

# run_checks FUNCTION...: each in a folder of its own.
run_checks() {
    local name
    for name; do
        echo "checking $name"
        mkdir "$scratch/$name"
        cd "$scratch/$name" || exit
        "$name"
    done
}

# cached BUILD NAME: a variable of a build's cache.
cached() {
    local line
    line=$(grep "^$2:[A-Z]*=" "$1/CMakeCache.txt") || fail "the build in $1 has no variable $2"
    echo "${line#*=}"
}

# first_example PAGE LANGUAGE: the first block in that language, of a page of the checkout.
first_example() {
    awk -v fence='```' -v language="$2" \
        'open && $0 == fence { exit } open; $0 == fence language { open = 1 }' "$root/$1"
}

# manual_result NOISEC: what the examples of docs/c-api.md should print, as the command line finds it.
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
