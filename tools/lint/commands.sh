# shellcheck shell=bash
# The commands of ./dev that format and lint. It sources this, and has the functions that are used.
: "${root:?}" "${caller:?}" "${jobs:?}" "${python:?}"

# The files that are kept from earlier releases may never change.
source_files() {
    find . \( -path './build' -o -path './build-*' -o -path './.*' -o -name node_modules \
        -o -path './tests/released/*' \) -prune -o \( -name '*.cpp' -o -name '*.hpp' -o -name '*.c' -o -name '*.h' \) \
        -printf '%P\n' | sort
}

python_files() {
    find . \( -path './build' -o -path './build-*' -o -path './.*' -o -name node_modules \
        -o -type d -exec test -e '{}/pyvenv.cfg' ';' \) -prune -o -name '*.py' -printf '%P\n' | sort
}

# Tests need no annotations, so only the rest has its types checked.
lint_python() {
    (($# > 0)) || return 0
    local typed status=0
    mapfile -t typed < <(python_files | grep -Ev '(^|/)tests/')
    "$python" -m black --quiet --check --diff "$@" || status=1
    "$python" -m isort --check --diff "$@" || status=1
    "$python" -m flake8 "$@" || status=1
    "$python" -m mypy "${typed[@]}" || status=1
    return "$status"
}

lint_page() {
    configure_designer
    compile default noisec_designer_page noisec_vsix &&
        ctest --preset default -R '^(designer|shaders|vscode|web)\.(types|lint_and_format)$'
}

format_page() {
    configure_designer
    local folder
    for folder in tools/designer/page tools/vscode; do
        (cd "$folder" && "$root/build/tools/designer/page/node_modules/.bin/biome" check --write)
    done
    tests/shaders/shaders.sh build format
    tests/web/lint.sh build format
}

# The scripts under tests/ are left as they are, since many are there for their odd layout.
format_scripts() {
    compile default noisec
    find compiler/std examples -name '*.noise' -print0 | xargs -0 build/bin/noisec format "$@"
}

# The compiler and its analysers check the rest, since the package treats their warnings as errors.
format_csharp() {
    need_dotnet
    dotnet format whitespace --folder --include {bench,tests,tools}/dotnet/ --exclude build "$@"
}

lint_csharp() {
    format_csharp --verify-no-changes &&
        (cd tools/dotnet && dotnet build src --disable-build-servers --verbosity quiet)
}

# Headers are checked through the files that include them.
tidy() {
    local files other_cpus='levels/(neon|wasm)'
    [[ $(uname -m) == x86_64 ]] || other_cpus='levels/(sse|avx|wasm)'
    mapfile -t files < <(printf '%s\n' "$@" | grep '\.cpp$' | grep -Ev "$other_cpus|/windows/")
    "$python" tools/lint/tidy.py --jobs "$jobs" "${files[@]}"
}

# tidy_with_flags FLAGS..., on the files on standard input, which the build knows no flags for.
tidy_with_flags() {
    xargs -r -d '\n' -P "$jobs" -I {} clang-tidy-22 --quiet {} -- "$@" 2>&1 |
        { grep -Ev '^[0-9]+ warnings? generated\.$' || true; }
}

tidy_c() {
    local files flags=(-x c -std=gnu99 -w -Iinclude -Ibuild/lint '-DOUTPUTS=OUTPUT(0)' -DPICTURES=)
    mapfile -t files < <(printf '%s\n' "$@" | grep '\.[ch]$' | grep -v /windows/)
    ((${#files[@]} > 0)) || return 0
    # Some include the headers of exported kernels.
    compile default noisec
    mkdir -p build/lint
    build/bin/noisec export examples/game/island.noise -o build/lint/island.c
    build/bin/noisec export tests/export/world.noise -o build/lint/world.c --field int,scratch --dims 3
    build/bin/noisec export -e x -o build/lint/kernel.c
    printf '%s\n' "${files[@]}" | tidy_with_flags "${flags[@]}"
}

lint() {
    local file files=() scripts=() failed=()
    for file; do
        file=$(cd "$caller" && realpath -e "$file")
        if [[ $file == *.py ]]; then scripts+=("$file"); else files+=("$file"); fi
    done
    (($# > 0)) || mapfile -t files < <(source_files)
    (($# > 0)) || mapfile -t scripts < <(python_files)
    # clang-tidy needs each file's flags, and the generated parser's headers.
    configure_default TESTS BENCHMARKS
    compile default noisec_parser

    say "linting ${#files[@]} C and C++ files, and ${#scripts[@]} of Python"
    lint_python "${scripts[@]}" || failed+=("Python (for its layout, try ./dev format)")
    (($# > 0)) || lint_page || failed+=("the designer's page (for its layout, try ./dev format)")
    (($# > 0)) || format_scripts --check || failed+=("the scripts' layout (try ./dev format)")
    (($# > 0)) || lint_csharp || failed+=("C# (for its layout, try ./dev format)")
    luacheck --quiet --read-globals beds minetest vector VoxelArea --globals vim -- \
        examples/luanti tests/lsp tests/luanti || failed+=(luacheck)
    shellcheck -x dev .ci/run bench/*.sh bench/*/*.sh tests/*/*.sh tools/*.sh tools/*/*.sh ||
        failed+=(shellcheck)
    ((${#files[@]} == 0)) || clang-format-19 --dry-run --Werror "${files[@]}" ||
        failed+=("clang-format (try ./dev format)")
    tidy "${files[@]}" || failed+=(clang-tidy)
    tidy_windows "${files[@]}" || failed+=("clang-tidy for Windows")
    tidy_c "${files[@]}" || failed+=("clang-tidy on C")
    ((${#failed[@]} == 0)) || die "lint failed: ${failed[*]}"
    say "lint passed"
}

format() {
    format_page
    format_scripts
    format_csharp
    source_files | xargs -d '\n' clang-format-19 -i
    python_files | xargs -d '\n' "$python" -m isort --quiet
    python_files | xargs -d '\n' "$python" -m black --quiet
}
