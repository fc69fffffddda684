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
    if [[ $target == front_end ]]; then
        cp "$script" "$corpus/$name"
    else
        # Some are there to be refused.
        "$build/bin/noisec" export "$script" --format program -o "$corpus/$name" 2>/dev/null || true
    fi
done

# Every word and symbol of the grammar, and the name of every built-in and argument.
dictionary=$corpus.dictionary
{
    grep -oE "'[^' \"\\]+'" "$root/grammar/Noise.g4" | tr -d "'"
    grep -oE '`[a-z_0-9]+[`(]' "$root/docs/builtins.md" | tr -d '`'
} | sort -u | sed 's/.*/"&"/' >"$dictionary"

options=(-max_total_time=$((minutes * 60)) -timeout=10 -rss_limit_mb=2048 -print_final_stats=1
    "-artifact_prefix=$build/fuzz/$target-")
if [[ $target == front_end ]]; then
    options+=(-max_len=2048 "-dict=$dictionary")
else
    options+=(-max_len=16384)
fi
exec "$build/fuzz/bin/fuzz_$target" "${options[@]}" "$corpus"
