#!/usr/bin/env bash
# Holds today's noisec to what the users of a release have: released.sh BUILD RELEASE CHECK
build=$(readlink -f "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"

version=$2
release=$root/tests/released/$version
library=(-L"$build/lib" "-Wl,-rpath,$build/lib" -lnoisec)

# expect_its_hashes FOLDER RUNNER...: for the program files in that folder.
expect_its_hashes() {
    cd "$1" || exit
    local files=(*.nprog)
    diff <(sort "$release/hashes.txt") <("${@:2}" "${files[@]}" | sort)
}

ScriptsGiveTheSameBits() {
    local script
    for script in "$release"/scripts/*.noise; do
        "$build/bin/noisec" export "$script" -o "$(basename "$script" .noise).nprog"
    done
    expect_its_hashes . "$build/bin/run_programs" simd
}

ScriptsFitTheLimitsThatTheyDid() {
    local script limits
    cd "$release/scripts" || exit
    while read -r script limits; do
        read -ra limits <<<"$limits"
        "$build/bin/noisec" export "$script" -o "$scratch/fits.nprog" "${limits[@]/#/--limit=}"
    done <"$release/limits.txt"
}

ProgramFilesGiveTheSameBits() {
    expect_its_hashes "$release/programs" "$build/bin/run_programs" scalar
}

# The host is linked to a stand-in that has the released library's name, functions and symbol version.
ABinaryOfACHostRuns() {
    "$CC" -E -P -I"$release/include" "$release/include/noisec/noisec.h" | grep -oE '\bnoisec_\w+\(' |
        sed 's/.*/void &void) {}/' >stand_in.c
    echo 'NOISEC_0.1 { global: *; };' >stand_in.map
    "$CC" -shared -fPIC stand_in.c -Wl,-soname,libnoisec.so.0.1,--version-script=stand_in.map -o libnoisec.so
    # It asks for every function, and not only for those that it calls.
    sed -E 's/void (\w+).*/void \1(void); void (*keep_\1)(void) = \1;/' stand_in.c >wants_all.c
    "$CC" -std=c99 -DWITH_JIT -I"$release/include" "$release/hosts/run_programs.c" wants_all.c -L. -lnoisec -o host
    expect_its_hashes "$release/programs" env LD_LIBRARY_PATH="$build/lib" "$scratch/host" simd
}

ACppHostBuildsAndRuns() {
    "$CXX" -std=c++20 -Wall -Wextra -Werror -I"$root/include" "$release/hosts/chunks.cpp" "${library[@]}" -o host
    # How many chunks it skips depends on how tight ranges are, which may change.
    expect "$(./host "$release/scripts/terrain.noise" 2)" ", $(cat "$release/chunks.txt")$"
}

unpack_its_tests() {
    git -C "$root" archive "$(cat "$release/commit.txt")" tests examples docs README.md pyproject.toml | tar -x ||
        fail "the tests of release $version come from git's history, which this checkout lacks"
}

ItsPythonTestsPass_slow() {
    unpack_its_tests
    mkdir tools
    ln -s "$root/tools/python" tools/
    ln -s "$build" build
    # Left out are the tests of private declarations and calls, and of the source's own packaging.
    # So are those of arrays that were refused for their type or layout, and are now converted.
    "$PYTHON" -B -m pytest -q --ignore tests/python/layout_test.py --ignore tests/python/install_test.py \
        -k 'not (only_what_is_asked_for or share_each_fill or wrong_heights or (wrong_points and (points0 or points1 or points3)))'
}

# The other files of these folders test noisec's internals too.
ItsCAndCppTestsPass_slow() {
    unpack_its_tests
    "$CXX" -std=c++20 -I. -I"$root/include" -DNOISEC_JIT=1 "-DNOISEC_SOURCE_DIR=\"$PWD\"" \
        tests/support/backends.cpp tests/api/{bad_input,fill,pitfalls}_test.cpp \
        tests/c_api/{bad_calls,export,fill,program_file,terrain}_test.cpp tests/outline/c_api_test.cpp \
        "${library[@]}" -lgmock -lgtest_main -lgtest -o tests/all
    # These expect the refusal of a constant or an option that has since been given a meaning.
    local outgrown=BadScript.GivesAllItsErrorsAsData:BadCalls.WrongFills:BadCalls.WrongLoadsGiveNoHandle
    outgrown+=:CTerrain.EachMapOptionReachesThePicture:CTerrain.RefusesBadCallsAndWritesNothing
    tests/all --gtest_brief=1 "--gtest_filter=-$outgrown"
}

"$3"
