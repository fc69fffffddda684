#!/usr/bin/env bash
# Builds the benchmark on the packed .NET package, and runs it: measure.sh BUILD
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../../tests/install/common.sh"

cp "$root"/bench/dotnet/Bench.* "$root/tools/dotnet/global.json" .
NUGET_PACKAGES=$scratch/packages dotnet build --configuration Release --source "$build/dotnet" \
    --output bin --disable-build-servers --verbosity quiet -consoleLoggerParameters:NoSummary
# It takes its functions from the copy of noisec that the package has loaded.
native=$PWD/bin/runtimes/linux-x64/native
cc -O2 -shared -fPIC -I"$root/include" "$root/bench/dotnet/chunk_loop.c" -o bin/libchunk_loop.so \
    -L"$native" -lnoisec
LC_ALL=C.UTF-8 dotnet bin/Bench.dll
