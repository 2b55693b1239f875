#!/usr/bin/env bash
# usage: packages.sh BUILD
# Installs that build outside the checkout, by `make install` and from packages made as for a release, and uses it.
set -euo pipefail
export LC_ALL=C
trap 'echo "packages.sh: line $LINENO failed" >&2' ERR
set -o errtrace

top=$(cd "$(dirname "$0")/.." && pwd -P)
build=$1
host=linux-$(uname -m | sed s/aarch64/arm64/)
scratch=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$scratch"' EXIT
"$top/scripts/unpack-tree.sh" "$top/examples/orchard.txt" "$scratch/example"
cd "$scratch/example/orchard"

as_user() {
    env -i HOME="$scratch/example/home" LOADOUT_SYSTEM_ROOT="$scratch/example" PATH="$PATH" "$@"
}

make_without_building() {
    MAKEFLAGS='' make --silent -C "$top" --old-file=all BUILT="$build" "$@" >/dev/null
}

# The program alone, moved out of its prefix, finds what the built one finds, and opens nothing of the checkout.
scans_with_no_other_file() {
    cp "$1" "$scratch/alone"
    as_user strace -f -e trace=file -o "$scratch/opened" "$scratch/alone" scan --json >"$scratch/findings"
    as_user "$build/loadout" scan --json | cmp - "$scratch/findings"
    grep -q skill-misread "$scratch/findings"
    grep -q triage/SKILL.md "$scratch/opened"
    if grep -F -e "\"$top/" -e "\"$build/" "$scratch/opened"; then false; fi
}

man_page_is_clean_and_complete() {
    local name option
    mandoc -Tlint "$1"
    groff -man -ww -z "$1" 2>&1 | diff /dev/null -
    mandoc -Tascii "$1" | sed $'s/.\b//g' >"$scratch/page"
    for name in $(as_user "$build/loadout" completion --suggest -- '' | sed '1d; s/ .*//'); do
        awk -v name="$name" '/^   loadout / { wanted = $2 == name } wanted' "$scratch/page" >"$scratch/section"
        test -s "$scratch/section"
        for option in $(as_user "$build/loadout" "$name" --help | sed -n '/^  --help /d; s/^  \(--[a-z-]*\) .*/\1/p'); do
            grep -qE -e "^ +$option( |\$)" "$scratch/section"
        done
    done
}

completes_in() {
    [[ $(PATH=$1/bin:$PATH as_user "$top/tests/press-tab.sh" "$2" "$3" 'loadout checks double-l') == 'loadout checks double-load' ]]
}

staged_install_works() {
    local prefix="$scratch/stage/opt/tools"
    make_without_building install DESTDIR="$scratch/stage" PREFIX=/opt/tools
    scans_with_no_other_file "$prefix/bin/loadout"
    man_page_is_clean_and_complete "$prefix/share/man/man1/loadout.1"
    jq -e .properties.budget "$prefix/share/loadout/loadout.schema.json" >/dev/null
    completes_in "$prefix" bash "source $prefix/share/bash-completion/completions/loadout"
    completes_in "$prefix" zsh "fpath+=($prefix/share/zsh/site-functions); autoload compinit; compinit -u"
    completes_in "$prefix" fish "set -p fish_complete_path $prefix/share/fish/vendor_completions.d"
    touch "$prefix/bin/neighbour"
    make_without_building uninstall DESTDIR="$scratch/stage" PREFIX=/opt/tools
    [[ $(find "$scratch/stage" ! -type d) == "$prefix/bin/neighbour" ]]
}

# The local program stands in for every platform's, so that no cross tool is needed.
pack() {
    LOADOUT_CROSS=$scratch/cross SOURCE_DATE_EPOCH=1700000000 PLATFORMS=$host "$top/scripts/release-pack.sh" "$1"
}

packages_work() {
    mkdir -p "$scratch/cross/licences" "$scratch/cross/$host"
    echo 'A licence.' >"$scratch/cross/licences/pcre2.txt"
    cp "$build/cmake_install.cmake" "$scratch/cross/$host"
    strip -o "$scratch/cross/$host/loadout" "$build/loadout"
    pack "$scratch/out"
    "$top/tests/dist.sh" "$scratch/out" "$host"
    (umask 077 && pack "$scratch/again")
    cmp "$scratch"/{out,again}/SHA256SUMS
}

# As under Homebrew: pkg-config knows every library but libarchive, which is in a folder of its own.
keg_only_libarchive_is_found() {
    local brew=$scratch/brew keg=$scratch/brew/opt/libarchive folder program
    mkdir -p "$brew/bin" "$brew/pkgconfig" "$keg/lib/pkgconfig"
    for folder in $(pkg-config --variable pc_path pkg-config | tr : ' '); do
        [[ ! -d $folder ]] || find "$folder/" -name '*.pc' -exec cp -f {} "$brew/pkgconfig" \;
    done
    mv "$brew/pkgconfig/libarchive.pc" "$keg/lib/pkgconfig"
    printf '#!/bin/sh\n[ "$*" = --prefix ] && echo %s\n' "$brew" >"$brew/bin/brew"
    chmod +x "$brew/bin/brew"
    # If deps.sh misses the library, it must fail and not install it.
    for program in sudo apt-get dnf; do ln -s "$(type -P false)" "$brew/bin/$program"; done
    (
        export PATH=$brew/bin:$PATH PKG_CONFIG_LIBDIR=$brew/pkgconfig PKG_CONFIG_PATH=''
        "$top/scripts/deps.sh" build </dev/null
        cmake -S "$top" -B "$brew/build" -G Ninja >/dev/null
    )
    grep -q "^LATE_LIBS_FOUND.*=1" "$brew/build/CMakeCache.txt"
}

# Every library that is loaded on first use is in a package that it recommends.
deb_works() {
    local program=$scratch/deb/usr/bin/loadout libraries library
    dpkg-deb --extract "$scratch"/out/*.deb "$scratch/deb"
    scans_with_no_other_file "$program"
    dpkg-deb --field "$scratch"/out/*.deb Recommends | sed 's/ ([^)]*)//g; s/[,|]/\n/g' | tr -d ' ' >"$scratch/depends"
    libraries=$(grep -aoE '[a-z0-9+_-]+\.so\.[0-9]+' "$program" | grep -E '^lib(archive|curl|sqlite3)\.' | sort -u)
    [[ $libraries == *libarchive*libcurl*libsqlite3* ]]
    for library in $libraries; do
        dpkg-query --search "/usr/lib/*/$library" "/lib/*/$library" 2>/dev/null | sed 's/:.*//; s/t64$//' >"$scratch/owners" || true
        sed 's/t64$//' "$scratch/depends" | grep -qxFf "$scratch/owners" || { echo "No dependency has $library." && false; }
    done
}

staged_install_works
keg_only_libarchive_is_found
if [[ -f /etc/debian_version ]]; then
    packages_work
    deb_works
fi
