#!/usr/bin/env bash
# Uses the packages that `./dev dotnet` left, from outside the checkout: dotnet.sh BUILD [CHECKS...]
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"

for tool in dotnet mono; do
    command -v "$tool" >/dev/null || fail "the tests of the .NET package need $tool"
done
# Mono takes the encoding of paths from this.
export LC_ALL=C.UTF-8
export NUGET_PACKAGES=$scratch/packages

build_project() {
    cp "$root"/tools/dotnet/global.json "$1"
    (cd "$1" && dotnet build --configuration Release --source "$build/dotnet" \
        --disable-build-servers --verbosity quiet -consoleLoggerParameters:NoSummary)
}

cp -r "$root/tests/dotnet" project
build_project project
for_dotnet=$scratch/project/bin/Release/net8.0
for_mono=$scratch/project/bin/Release/netstandard2.1/linux-x64

# passes RUNNER...
passes() {
    "$@"
    "$root/tests/golden/golden.sh" "$build" emulated "$@" simd
}

on_dotnet() {
    passes dotnet "$for_dotnet/Tests.dll"
}

on_mono() {
    passes mono "$for_mono/Tests.dll"
}

under_wine() {
    x86_64-w64-mingw32-gcc -shared -Wall -Wextra -Werror "$root/tests/windows/mend_wine.c" \
        -o "$for_dotnet/mend_wine.dll"
    # A crash would otherwise wait in Wine's debugger.
    MEND_WINE=1 WINEDLLOVERRIDES='winedbg.exe=' passes timeout 600 "$root/tests/windows/wine.sh" \
        "${NOISEC_WINDOWS_TOOLS:?}/dotnet/dotnet/dotnet.exe" "$for_dotnet/Tests.dll" </dev/null
}

the_manuals_examples() {
    mkdir manual
    sed '/LangVersion/d; s/<TargetFrameworks>.*</<TargetFrameworks>net8.0</' \
        "$root/tests/dotnet/Tests.csproj" >manual/Manual.csproj
    awk -v fence='```' '$0 == fence { open = 0 } open; $0 == fence "csharp" { open = 1 }' \
        "$root/docs/dotnet.md" >manual/Program.cs
    build_project manual
    cp -r "$root/examples" .
    expect_same "$(manual_result "$build/bin/noisec")" \
        "$(dotnet manual/bin/Release/net8.0/Manual.dll | sed -n 1p)"
}

# Unity cannot be run here. But its files can, on a Mono that may compile nothing as it runs.
unitys_files_ahead_of_time() {
    tar -xf "$build"/dotnet/*.tgz
    local file
    while read -r file; do
        grep -Eq '^guid: [0-9a-f]{32}$' "$file.meta" || fail "$file has no .meta file"
    done < <(find package -mindepth 1 -name '*~' -prune -o ! -name '*.meta' -print)
    mkdir player
    cp package/Runtime/*.{dll,xml} package/Plugins/Linux/*.so "$for_mono/Tests.dll" player
    cp /usr/lib/mono/4.5/{mscorlib,Facades/netstandard,Mono.Security,I18N,I18N.West}.dll \
        /usr/lib/mono/4.5/System{,.Configuration,.Core,.Numerics,.Security,.Xml}.dll player
    export MONO_PATH=$PWD/player
    mono --aot=full player/*.dll &>aot.log || fail "$(tail aot.log)"
    mono --full-aot player/Tests.dll
    unset MONO_PATH
}

checks=("${@:2}")
((${#checks[@]} > 0)) || checks=(on_dotnet on_mono the_manuals_examples)
run_checks "${checks[@]}"
