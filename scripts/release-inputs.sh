#!/usr/bin/env bash
# usage: [DEBIAN_MIRROR=URL] release-inputs.sh [FURTHER_TABLE...]
# Puts what a release is built from in build/cross: zig from conda-forge, and the libraries of
# packaging/sources.txt from the Debian mirror that this machine uses. What is there is kept.
# shellcheck source=scripts/release-common.sh
. "$(dirname "$0")/release-common.sh"

install_zig() {
    [[ $("$cross/zig/bin/zig" version 2>/dev/null) != "$zig_version" ]] || return 0
    command -v micromamba >/dev/null || fail "A release needs micromamba, to install zig from conda-forge."
    echo "Installing zig $zig_version from conda-forge into build/cross." >&2
    micromamba create --yes --quiet --prefix "$cross/zig" --override-channels --channel conda-forge \
        "zig=$zig_version" "libllvm${llvm_version%%.*}=$llvm_version" >/dev/null
}

# apt with lists of its own, so that the system's are left alone.
own_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

list_source_packages() {
    local mirror=${DEBIAN_MIRROR-}
    # shellcheck disable=SC2016 # apt expands it.
    [[ -n $mirror ]] || mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ -n $mirror ]] || fail "apt knows no Debian mirror here. Run 'apt-get update', or name one in DEBIAN_MIRROR."
    mkdir -p "$scratch/lists/partial" "$scratch/cache"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$scratch/sources.list"
    own_apt update
}

# In the current folder, makes the files that the library's own build would generate.
prepare() {
    case $1 in
    pcre2)
        cp src/config.h.generic src/config.h
        cp src/pcre2.h.generic src/pcre2.h
        cp src/pcre2_chartables.c.dist src/pcre2_chartables.c
        ;;
    sqlite3)
        MAKEFLAGS='' make --silent -f Makefile.linux-gcc TOP=. BCC='cc -w' OPTS= sqlite3.c >/dev/null
        mkdir amalgamation
        mv sqlite3.c sqlite3.h amalgamation
        ;;
    snowball)
        echo 'english UTF_8 english' >libstemmer/modules.txt
        MAKEFLAGS='' make --silent CFLAGS=-w src_c/stem_UTF_8_english.c libstemmer/{libstemmer_utf8.c,modules_utf8.h} >/dev/null
        ;;
    esac
}

# fetch_source PACKAGE VERSION CHECKSUM
fetch_source() {
    local folder=$cross/sources/$1 dsc=$scratch/$1_${2#*:}.dsc
    [[ $(cat "$folder/.checksum" 2>/dev/null) != "$3" ]] || return 0
    echo "Fetching the source of $1 $2." >&2
    [[ -d $scratch/lists ]] || list_source_packages
    (cd "$scratch" && own_apt source --only-source --download-only "$1=$2" >/dev/null) ||
        fail "The mirror has no $1 $2. If Debian has replaced it, update packaging/sources.txt."
    [[ $(checksum "$dsc") == "$3" ]] || fail "${dsc##*/} does not have the checksum in packaging/sources.txt."
    rm -rf "$folder"
    # The checksum stands for the signature, whose key few machines have.
    dpkg-source --extract --no-copy --require-strong-checksums "$dsc" "$folder" >"$scratch/log" 2>&1 || fail "$(<"$scratch/log")"
    (cd "$folder" && prepare "$1")
    echo "$3" >"$folder/.checksum"
}

fetch_table() {
    local package package_version sum
    while read -r package package_version sum _; do
        fetch_source "$package" "$package_version" "$sum" </dev/null
    done < <(rows "$1")
}

# Of the libraries that are loaded on first use, only declarations are needed, and those are the
# same on every system.
copy_late_headers() {
    mkdir -p "$cross/sources/late"
    cp -pR "$(pkg-config --variable includedir libcurl)/curl" "$(pkg-config --variable includedir sqlite3)/sqlite3.h" \
        "$(pkg-config --variable includedir libarchive)"/archive{,_entry}.h "$cross/sources/late"
}

# gather_licences TABLE FOLDER. Debian's file also has the notices of code that a library took from elsewhere.
gather_licences() {
    local package file
    rm -rf "$2"
    mkdir "$2"
    while read -r package _ _ file _; do
        cat "$cross/sources/$package"/{"$file",debian/copyright} >"$2/$package.txt"
    done < <(rows "$1")
}

gather_runtime_licences() {
    local package runtime=$cross/zig/lib/zig
    for package in libcxx libcxxabi libunwind; do
        cp "$runtime/$package/LICENSE.TXT" "$cross/licences/$package.txt"
    done
    cp "$runtime/libc/musl/COPYRIGHT" "$cross/licences/musl.txt"
    sed 's/^Copyright .*/Copyright (c) Zig contributors/' LICENSE >"$cross/licences/zig.txt"
}

command -v apt-get >/dev/null || fail "A release is built on Debian or a relative."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$cross/sources"
install_zig
fetch_table sources
copy_late_headers
gather_licences sources "$cross/licences"
gather_runtime_licences
if builds_for_windows; then
    fetch_table windows/sources
    gather_licences windows/sources "$cross/windows-licences"
    cp "$cross/zig/lib/zig/libc/mingw/COPYING" "$cross/windows-licences/mingw-w64.txt"
fi
for table; do fetch_table "$table"; done
