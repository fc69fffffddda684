#!/usr/bin/env bash
# The golden hashes on other compilers and CPUs, from an x86-64 machine: slow.sh BUILD
# BUILD/aarch64 is the runtime for 64-bit Arm.
set -euo pipefail
build=$(readlink -f "$1")
here=$(dirname "$(readlink -f "$0")")

# Each line is a regular expression for the scripts, and a way. Those that differ only by a flag
# share out the largest scripts.
small='terrain|operations|structure|worlds'
ways() {
    cat <<END
.* object qemu-x86_64 -cpu qemu64
.* aarch64_object
.* wasm
.* emulated qemu-x86_64 -cpu qemu64 $build/bin/run_programs simd
.* emulated qemu-aarch64 $build/aarch64/bin/run_programs neon
.* c clang-19 -O3 -march=native
$small|kernels c gcc -O0
$small|planet c gcc -O1
$small|voxels c gcc -O3 -march=native
$small c clang-19 -O0
$small|modules c clang-19 -O1
$small|derivatives c clang-19 -O2 -march=x86-64-v2
$small c aarch64-linux-gnu-gcc -O2
$small c gcc -O3 -march=native -DNOISEC_PLAIN_C
END
}

# shellcheck disable=SC2016
ways | xargs -L 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    bash -c 'SCRIPTS=$2 "$0" "$1" "${@:3}"' "$here/golden.sh" "$build"
for check in LooseFlagsOfClangAreFound ClangFinishesUniformMasksOfAvx512 \
    ObjectsLinkForWindowsAndMacos; do
    echo "checking $check"
    "$here/../export/kernels.sh" "$build" "$check"
done
