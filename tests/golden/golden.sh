#!/usr/bin/env bash
# Holds one way of running scripts to hashes.txt: golden.sh BUILD WAY [ARGUMENTS...]
# Each line of that file is a script, its dimensions, an output, and the hash of probes.h.
# The way `update` rewrites it, for when a script is added or changed.
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"

noisec=$build/bin/noisec
scripts=("$root"/examples/*.noise "$root"/tests/golden/scripts/*.noise)
golden=$root/tests/golden
strict=(-Wall -Wextra -Wshadow -Wconversion -pedantic -Werror)
# SCRIPTS, a regular expression, keeps an export to some of the scripts.
[[ $2 == update ]] || grep -E "^(${SCRIPTS:-.*}) [23] " "$golden/hashes.txt" >expected.txt ||
    fail "no script has golden hashes"

# programs RUNNER...: prints the hashes that a runner of program files gets.
programs() {
    local script name
    for script in "${scripts[@]}"; do
        name=$(basename "$script" .noise)
        [[ ! $name =~ ^(${SCRIPTS:-.*})$ ]] || "$noisec" export "$script" -o "$name.nprog"
    done
    local files=(*.nprog)
    "$@" "${files[@]}" | tr -d '\r'
}

# kernels RUN FILE [EXPORT OPTIONS...]: exports each script to FILE, and prints the hashes that the
# function RUN gets from it.
kernels() {
    local name dims script scatter scatters
    while read -r name dims; do
        script=$(printf '%s\n' "${scripts[@]}" | grep "/$name\.noise$")
        grep "^$name $dims " expected.txt | cut -d' ' -f3 >outputs.txt
        sed -n 's/^output \(\w*\) = scatter(.*/\1/p' "$script" >scatters.txt
        mapfile -t outputs < <(grep -vxFf scatters.txt outputs.txt)
        mapfile -t scatters < <(grep -xFf scatters.txt outputs.txt || true)
        kernel 0 "$@"
        for scatter in "${scatters[@]}"; do
            outputs=("$scatter")
            kernel 1 "$@"
        done
    done < <(cut -d' ' -f1,2 expected.txt | uniq)
}

# kernel IS_SCATTER RUN FILE [EXPORT OPTIONS...]: one export of `outputs`, for the function above.
kernel() {
    "$noisec" export "$script" --dims "$dims" -o "$3" "${outputs[@]/#/--field=}" "${@:4}"
    driver=(-I. -I"$golden" "-DIS_SCATTER=$1" "$golden/run_kernel.c"
        "-DOUTPUTS=$(seq -s, -f 'OUTPUT(%g)' 0 $((${#outputs[@]} - 1)))"
        "-DPICTURES=$(sed -n 's/^ *kernel_pixels \(\w*\);.*/BIND(\1)/p' kernel.h | xargs)")
    "$2" </dev/null >hashes.txt
    printf "$name $dims %s\n" "${outputs[@]}" | paste -d' ' - hashes.txt
}

# The program that builds the driver for the target, and the one that runs it.
linker=(cc)
emulator=()

run_object() {
    expect_no "$(nm -u kernel.o)" . >&2
    "${linker[@]}" -std=c99 -O1 "${strict[@]}" "${driver[@]}" kernel.o -lm -z noexecstack -o run
    "${emulator[@]}" ./run
}

run_c() {
    "${compiler[@]}" "${strict[@]}" -c kernel.c
    "${linker[@]}" -O1 -DHAS_SELF_TEST "${driver[@]}" kernel.o -lm -z noexecstack -o run
    "${emulator[@]}" ./run
}

for_windows=(clang-19 --target=x86_64-w64-mingw32 -fuse-ld=lld -std=c99 "${strict[@]}")

run_under_wine() {
    "${for_windows[@]}" "${driver[@]}" "${kernel_files[@]}" -o run.exe
    "$root/tests/windows/wine.sh" ./run.exe | tr -d '\r'
}

run_wasm() {
    clang-19 --target=wasm32 -mbulk-memory -ffreestanding -nostdlib -O1 "${strict[@]}" \
        -c "${driver[@]}" -o run.o
    wasm-ld-19 --no-entry --export=hashes run.o kernel.o -o run.wasm
    node -e 'const code = new WebAssembly.Module(require("fs").readFileSync("run.wasm"));
        const { memory, hashes } = new WebAssembly.Instance(code).exports;
        for (const hash of new BigUint64Array(memory.buffer, hashes(), Number(process.argv[1])))
            console.log(hash.toString(16).padStart(16, "0"));' "${#outputs[@]}"
}

backend() {
    programs "$build/bin/run_programs" "$1"
}

# stored FILE: a program file that was saved from the script of its name.
stored() {
    (cd "$(dirname "$1")" && "$build/bin/run_programs" simd "$(basename "$1")" | tr -d '\r')
}

# emulated QEMU... RUNNER LEVEL
emulated() {
    programs "$@"
}

# c COMPILER [FLAGS...]
c() {
    compiler=("$@")
    [[ $1 != aarch64-* ]] || linker=("$1" -static) emulator=(qemu-aarch64)
    kernels run_c kernel.c
}

# object [EMULATOR...]
object() {
    emulator=("$@")
    kernels run_object kernel.o
}

aarch64_object() {
    linker=(aarch64-linux-gnu-gcc -static)
    emulator=(qemu-aarch64)
    kernels run_object kernel.o --target aarch64-linux-gnu
}

windows_c() {
    kernel_files=(-O1 -DHAS_SELF_TEST kernel.c)
    kernels run_under_wine kernel.c
}

object_for_mingw() {
    kernel_files=(kernel.obj)
    kernels run_under_wine kernel.obj --target x86_64-w64-mingw32
}

# It is noisec.exe's default. MSVC's runtime would define this symbol.
object_for_msvc() {
    echo 'int _fltused;' >runtime.c
    kernel_files=(kernel.obj runtime.c)
    kernels run_under_wine kernel.obj
}

wasm() {
    kernels run_wasm kernel.o --target wasm32
}

if [[ $2 == update ]]; then
    backend scalar >actual.txt
    cp actual.txt "$golden/hashes.txt"
else
    "${@:2}" >actual.txt
    diff expected.txt actual.txt || fail "these hashes differ from the golden ones, for: ${*:2}"
    echo "$(wc -l <actual.txt) hashes are met by: ${*:2}"
fi
