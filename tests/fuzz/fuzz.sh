#!/usr/bin/env bash
# Usage: fuzz.sh BUILD MINUTES TARGET
# Runs one libFuzzer target. Its corpus stays in BUILD/fuzz/corpus, so each run goes on from the last.
set -euo pipefail

root=$(dirname "$(readlink -f "$0")")/../..
build=$(readlink -f "$1") minutes=$2 target=$3
corpus=$build/fuzz/corpus/$target
mkdir -p "$corpus"

for script in "$root"/{examples,tests/language/scripts,tests/golden/scripts}/*.noise; do
    name=$(basename "$script" .noise)
    if [[ $target != loader ]]; then
        # Whole scripts take too long, so each declaration is an input.
        sed 's/ *#.*//; /^$/d' "$script" |
            csplit -sz -f "$corpus/$name-" -n 3 - '/^\(let\|output\|fn\|param\) /' '{*}'
    else
        # Some are there to be refused, with status 1. A crash has another.
        "$build/bin/noisec" export "$script" --format program -o "$corpus/$name" 2>/dev/null ||
            (($? == 1))
    fi
done

if [[ $target == front_end ]]; then
    printf 'import "m" import rift param k: i32 = 2 in [1, 3]\nfbm(m.f(x), k) + m.a\f%s' \
        'param a = 1 fn f(v) { var s = 0 for i in range(2) { s += v } return s }' >"$corpus/modules"
elif [[ $target == editing ]]; then
    # shellcheck disable=SC2016 # A dollar sign marks the cursor.
    printf 'import "m.noise" # é\r\nlet b = 1\nfbm(m.$f(v: x), 2) + m.a\f%s' \
        'param a = 1 fn f(v) { var s = 0 for i in range(2) { s += v } return s }' >"$corpus/modules"
    cp "$root/tests/fuzz/editing/messages.jsonl" "$corpus"
    # The server writes a standard module there to show it.
    export XDG_CACHE_HOME=$build/fuzz/cache
fi

# Every word and symbol of the grammar, and the name of every built-in and argument.
dictionary=$corpus.dictionary
{
    grep -oE "'[^' \"\\]+'" "$root/grammar/Noise.g4" | tr -d "'"
    grep -oP '\x60\K[a-z_0-9]+(?=[\x60(])' "$root/docs/builtins.md"
} | sort -u | sed 's/.*/"&"/' >"$dictionary"

options=(-max_total_time=$((minutes * 60)) -timeout=10 -rss_limit_mb=2048 -print_final_stats=1
    "-artifact_prefix=$build/fuzz/$target-")
if [[ $target != loader ]]; then
    options+=(-max_len=384 "-dict=$dictionary")
else
    options+=(-max_len=16384)
fi
exec "$build/fuzz/bin/fuzz_$target" "${options[@]}" "$corpus"
