#!/bin/sh
# usage: [LOADOUT_RELEASES=URL] prebuilt.sh
# Prints the path of the program that packaging/pinned.txt pins for this platform, or nothing if it
# pins none. The program is downloaded once, and is kept only if its checksum is the pinned one.
set -eu

packaging=$(dirname "$0")/../packaging
# shellcheck source=packaging/release.conf
. "$packaging/release.conf"

fail() {
    echo "loadout: $*" >&2
    exit 1
}

checksum() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -c 1-64
}

# unpack ARCHIVE NAME: prints the program.
unpack() {
    if [ "$program" = loadout.exe ]; then unzip -p "$1" "$program"; else tar -xzOf "$1" "$2/bin/loadout"; fi
}

platform=$(uname -sm | sed 's/Linux /linux-/; s/Darwin /macos-/; s/aarch64/arm64/')
program=loadout ending=tar.gz
case $platform in MINGW* | MSYS*) platform=windows-x86_64 program=loadout.exe ending=zip ;; esac
if ldd --version 2>&1 | grep -q musl; then platform=$platform-musl; fi
pin=$(sed -n "s/^$platform //p" "$packaging/pinned.txt")
[ -n "$pin" ] || exit 0
version=${pin% *}
sum=${pin#* }

folder=${XDG_CACHE_HOME:-$HOME/.cache}/loadout-programs/$sum
if [ ! -x "$folder/$program" ]; then
    name=loadout-$version-$platform
    url=${LOADOUT_RELEASES:-https://github.com/$repository/releases/download}/v$version/$name.$ending
    mkdir -p "$folder"
    scratch=$(mktemp -d "$folder/download.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    curl --fail --silent --show-error --location --retry 3 --output "$scratch/archive" "$url" || fail "cannot download $url"
    unpack "$scratch/archive" "$name" >"$scratch/$program" || fail "$url holds no program"
    [ "$(checksum "$scratch/$program")" = "$sum" ] || fail "the program in $url does not have the pinned checksum"
    chmod +x "$scratch/$program"
    mv "$scratch/$program" "$folder/$program"
fi
# Git Bash then writes C: as /c, which can stand in a PATH.
echo "$(cd "$folder" && pwd)/$program"
