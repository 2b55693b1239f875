# shellcheck shell=bash disable=SC2034
# What the release scripts share. They run at the top of the repository.
set -euo pipefail
export LC_ALL=C TZ=UTC
umask 022
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=packaging/release.conf
. packaging/release.conf

top=$(pwd -P)
cross=${LOADOUT_CROSS:-$top/build/cross}
version=$(sed -n 's/^project(loadout VERSION \([^ ]*\) .*/\1/p' CMakeLists.txt)
host=linux-$(uname -m | sed s/aarch64/arm64/)
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}
zig_version=0.15.2
llvm_version=20.1.8

fail() {
    echo "$*" >&2
    exit 1
}

# rows TABLE: the lines of packaging/TABLE.txt, without its comments.
rows() {
    grep -v '^#' "$top/packaging/$1.txt"
}

# The rows of the platforms that PLATFORMS names, by default all.
chosen_platforms() {
    local name
    [[ -n ${PLATFORMS-} ]] || rows platforms
    for name in ${PLATFORMS-}; do
        rows platforms | grep "^$name " || fail "packaging/platforms.txt has no platform $name."
    done
}

checksum() {
    sha256sum <"$1" | cut -c 1-64
}

builds_for_windows() {
    [[ $(chosen_platforms) == *windows-* ]]
}

# program PLATFORM: the file that release-build.sh makes.
program() {
    if [[ $1 == windows-* ]]; then echo "$cross/$1/loadout.exe"; else echo "$cross/$1/loadout"; fi
}
