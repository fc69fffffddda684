#!/usr/bin/env bash
# Uses the zip and the wheel for Windows under Wine, outside the checkout: packed.sh BUILD CHECK
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"

cmake -E tar xf "$build"/noisec-*-windows-x64.zip
mv noisec-* "Program Files é"
tree="$scratch/Program Files é"
wine=$root/tests/windows/wine.sh
hills='fbm(simplex(0.05), octaves: 5)'

noisec() {
    "$wine" "$tree/bin/noisec.exe" "$@"
}

TheZipNeedsNothingElse() {
    local imported
    imported=$(llvm-readobj-19 --coff-imports "$tree"/bin/* | sed -n 's/^  Name: //p' | sort -u)
    expect "$imported" '^KERNEL32\.dll$'
    expect_no "$(search -Eiv '^(advapi32|bcrypt|kernel32|msvcrt|ntdll|ole32|shell32|user32|ws2_32)\.dll$' \
        <<<"$imported")" .
    local name
    for name in ANTLR LLVM MinGW-w64 OpenEXR ISA-L libpng libtiff oneTBB zlib; do
        expect "$(find "$tree" -path '*/licences/*' -size +0 -printf '%f\n')" "^$name\.txt$"
    done
}

exports_of() {
    llvm-readobj-19 --coff-exports "$tree/bin/$1" | sed -n 's/^  Name: //p' | sort
}

TheDllsExportTheCApi() {
    expect_same "$(tr -d '\n' <"$tree/include/noisec/noisec.h" | grep -oE 'NOISEC_API [^(;]*\(' |
        grep -oE 'noisec_\w+\($' | tr -d '(' | sort)" "$(exports_of noisec.dll)"
    expect "$(exports_of noisec-runtime.dll)" '^noisec_generator_fill$'
    expect_no "$(exports_of noisec-runtime.dll)" '^noisec_compile$'
}

AProgramOfMsvcUsesTheDll() {
    printf '%s\n' 'LIBRARY kernel32' EXPORTS ExitProcess GetStdHandle WriteFile >kernel32.def
    llvm-dlltool-19 -m i386:x86-64 -d kernel32.def -l kernel32.lib
    clang-19 --target=x86_64-pc-windows-msvc -ffreestanding -O2 -Wall -Wextra -Werror \
        -I"$tree/include" -c "$root/tests/windows/msvc_host.c" -o host.obj
    lld-link-19 /entry:start /subsystem:console /nodefaultlib /out:host.exe host.obj kernel32.lib \
        "$tree/lib/noisec.lib"
    cp "$tree/bin/noisec.dll" .
    "$wine" ./host.exe >actual.f32
    noisec render -e "$hills" --size 512x512 --step 0.5 --seed 42 --backend scalar -o expected.f32
    cmp expected.f32 actual.f32
}

AProgramOfMinGwEndsInMidCompile() {
    x86_64-w64-mingw32-gcc -Wall -Wextra -Werror -I"$tree/include" \
        "$root/tests/windows/leaving_host.c" -L"$tree/lib" -lnoisec -o host.exe
    cp "$tree/bin/noisec.dll" .
    local delay workers slow
    slow=$(seq -f "sin(%g * perlin(0.1))" -s + 400)
    for delay in 0 5 20 50 100 200; do
        workers=$(timeout 120 "$wine" ./host.exe "$slow" "$delay" | tr -d '\r')
        (($(nproc) == 1 || workers > 0)) || fail "a large fill started no thread"
    done
}

PathsMayBeInAnyScript() {
    local folder="мой мир/山 🏔" format
    mkdir -p "$folder/части"
    echo "let height = $hills" >"$folder/части/холмы.noise"
    printf '%s\n' 'import "части\холмы.noise" as hills' 'hills.height' >"$folder/世界.noise"
    noisec render -e "$hills" --size 64x64 -o expected.f32
    noisec render "${folder//\//\\}\\世界.noise" --size 64x64 -o "$folder/出力.f32"
    cmp expected.f32 "$folder/出力.f32"

    for format in png tif exr npy; do
        noisec render "$folder/世界.noise" --size 64x64 -o "$folder/地図.$format"
        expect "$(noisec sample -e 'param map: image = 0; pixels(map)' --set "map=$folder/地図.$format" --at 1,1)" '[0-9]'
    done
    noisec export "$folder/世界.noise" --name world -o "$folder/world.c" --depfile world.d
    expect "$(cat world.d)" '^Z:/.*/world\.c: .* Z:/.*/мой\\ мир/山\\ 🏔/части/холмы\.noise$'
    expect "$(refused noisec check "$folder/нет.noise")" "cannot read '$folder/нет.noise'"

    # Wine takes a network share from here.
    local server=$NOISEC_WINE_PREFIX/dosdevices/unc/noisec-test
    mkdir -p "$server"
    ln -sfn "$scratch/$folder" "$server/share"
    noisec render '\\noisec-test\share\世界.noise' --size 64x64 -o '\\noisec-test\share\shared.f32'
    rm -r "$server"
    cmp expected.f32 "$folder/shared.f32"
}

TheWheelRunsTheReadmesExample() {
    local prefix=${NOISEC_WINDOWS_TOOLS:?}/python packages
    # On Linux, conda puts the packages that suit every system where Linux would have them.
    packages=$(find "$prefix" -maxdepth 3 -name site-packages -printf '%p;')
    export PYTHONPATH="$scratch/site;$packages" WINEPATH=$prefix/Library/bin
    # Python asks for the system's version in a way that Wine 8 lacks, unless that is turned off.
    export WINEDLLOVERRIDES='ucrtbase=n,b;wbemprox=;winedbg.exe='
    "$wine" "$prefix/python.exe" -m pip install --quiet --no-index --no-deps --target site \
        "$build"/noisec-*-win_amd64.whl </dev/null 2>&1 | cat
    first_example README.md python >whole.py
    # A bake needs numcodecs, which is not installed here.
    grep -v '\.bake(' whole.py >example.py
    local printed expected
    printed=$("$wine" "$prefix/python.exe" example.py </dev/null 2>&1 | tr -d '\r')
    expected=$(noisec sample -e 'fbm(simplex(frequency: 0.005), octaves: 5)' --seed 42 --at 5,3)
    expect "$printed" "^\(512, 512\) float32 $expected$"
    expect "$printed" "^$expected$"
}

"$2"
