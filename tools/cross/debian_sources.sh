# shellcheck shell=bash
# Builds libraries for another system from Debian's source packages, each only once. The script that
# sources this sets `system` and `prefix`, and defines `configure FOLDER OPTIONS...`.
: "${system:?}" "${prefix:?}"

cross=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
work=$prefix/unfinished
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
mkdir -p "$work"

# An apt with lists of its own, so that the system's settings stay as they are.
source_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root "$@"
}

fetch() {
    if [[ ! -d $work/lists/partial ]]; then
        mkdir -p "$work/lists/partial"
        # shellcheck disable=SC2016 # apt fills these in.
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            'Origin: Debian' 'Created-By: Packages' | sort -u >"$work/sources.list"
    fi
    source_apt update
    if ! source_apt source --download-only --only-source "$1"; then
        echo "warning: the mirror lacks the newest $1, so that of the last point release is used" >&3
        rm -f "$1"_*.dsc
        # shellcheck source=/dev/null
        source_apt source --download-only --only-source \
            "$1/$(source /etc/os-release && echo "$VERSION_CODENAME")"
    fi
    rm -rf unpacked
    dpkg-source --no-check --extract "$1"_*.dsc unpacked
    mv unpacked source
}

# library PACKAGE COMMAND...: runs the command beside the package's `source`. A build that was
# stopped goes on where it was.
library() {
    local licence=$prefix/share/doc/$1/copyright log=$work/$1.log status
    [[ ! -f $licence ]] || return 0
    echo "building $1 for $system; its log is $log" >&2
    mkdir -p "$work/$1"
    set +e
    (
        set -e
        cd "$work/$1"
        [[ -d source ]] || fetch "$1"
        "${@:2}"
        install -D -m 644 source/debian/copyright "$licence"
    ) 3>&2 >"$log" 2>&1 </dev/null
    status=$?
    set -e
    if ((status != 0)); then
        tail -n 20 "$log" >&2
        echo "could not build $1 for $system" >&2
        exit 1
    fi
    rm -rf "${work:?}/$1" "$log"
}

with_cmake() {
    configure "$@"
    cmake --build build -j "$jobs" --target install
}

build_antlr() {
    # LLVM's C++ library cannot keep a class in a map if its assignment may change what it copies.
    sed -i 's/operator = (ATN &other)/operator = (const ATN \&other)/' source/runtime/src/atn/ATN.{h,cpp}
    with_cmake "$cross/antlr" "-DSOURCE=$PWD/source"
}

# These are only headers, which suit every system. /usr/include as a whole would not.
copy_headers() {
    dpkg-query -L "$@" | sed -nE 's,^/usr/((include/|.*/cmake/|share/doc/).*),\1,p' |
        grep -v '\.gz$' | tar -C /usr --create --no-recursion --files-from=- |
        tar -C "$prefix" --extract
}
