#!/usr/bin/env bash
# usage: dist.sh FOLDER PLATFORM
# Uses a release's files for that platform as a user would: offline, and outside the checkout.
# It also runs on macOS and Alpine, so it keeps to bash 3.2 and to POSIX tools.
set -euo pipefail
export LC_ALL=C
trap 'echo "dist.sh: line $LINENO failed" >&2' ERR
set -o errtrace

top=$(cd "$(dirname "$0")/.." && pwd -P)
dist=$(cd "$1" && pwd -P)
platform=$2
scratch=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$scratch"' EXIT
"$top/scripts/unpack-tree.sh" "$top/examples/orchard.txt" "$scratch/example"
cd "$scratch/example/orchard"

as_user() {
    env -i HOME="$scratch/example/home" LOADOUT_SYSTEM_ROOT="$scratch/example" PATH="$PATH" "$@"
}

sha256() {
    if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi
}

tarball_works() {
    local file
    mkdir "$scratch/prefix"
    tar -xzf "$dist"/loadout-*-"$platform".tar.gz -C "$scratch/prefix" --strip-components 1
    for file in man/man1/loadout.1 bash-completion/completions/loadout zsh/site-functions/_loadout \
        fish/vendor_completions.d/loadout.fish doc/loadout/LICENSE doc/loadout/licences/{pcre2,o200k_base}.txt; do
        test -s "$scratch/prefix/share/$file"
    done
    program=$scratch/prefix/bin/loadout
    version=$(as_user "$program" --version | cut -d ' ' -f 2)
    test -f "$dist/loadout-$version-$platform.tar.gz"
    as_user "$program" scan --json >"$scratch/findings"
    grep -q skill-misread "$scratch/findings"
    jq -e 'any(.components[]; .name == "pcre2" and (.hashes[0].content | length) == 64)' "$dist/loadout-$version.cdx.json" >/dev/null
}

npm_packages_work() {
    local suffix name
    suffix=$(awk -v platform="$platform" '$1 == platform {print $3 "-" $4 ($5 == "musl" ? "-musl" : "")}' "$top/packaging/platforms.txt")
    name=$(cd "$dist/npm" && echo ./*-"$suffix-$version.tgz")
    as_user npm install --silent --global --prefix "$scratch/npm" --offline --ignore-scripts --no-audit \
        "$dist/npm/$name" "$dist/npm/${name%-"$suffix-$version.tgz"}-$version.tgz"
    as_user "$scratch/npm/bin/loadout" scan --json | cmp - "$scratch/findings"
    as_user node "$top/tests/node/launcher.js" "$scratch/npm/bin/loadout" "$suffix"
}

# A copy of the scripts that pins this release, as after `make tag`.
pinned_program_is_checked() {
    local copy=$scratch/checkout hook
    mkdir -p "$copy/packaging" "$scratch/releases"
    cp -R "$top/scripts" "$copy"
    cp "$top/packaging/release.conf" "$copy/packaging"
    ln -s "$dist" "$scratch/releases/v$version"
    hook=(LOADOUT_RELEASES="file://$scratch/releases" XDG_CACHE_HOME="$scratch/cache" "$copy/scripts/commit-hook.sh" scan --json)

    echo "$platform $version $(echo other | sha256 | cut -c 1-64)" >"$copy/packaging/pinned.txt"
    if as_user "${hook[@]}" 2>"$scratch/error"; then false; fi
    grep -q 'does not have the pinned checksum' "$scratch/error"
    [[ -z $(find "$scratch/cache" -type f) ]]

    echo "$platform $version $(sha256 <"$program" | cut -c 1-64)" >"$copy/packaging/pinned.txt"
    as_user "${hook[@]}" | cmp - "$scratch/findings"
    rm "$scratch/releases/v$version"
    as_user "${hook[@]}" | cmp - "$scratch/findings"

    : >"$copy/packaging/pinned.txt"
    as_user PATH="$scratch/prefix/bin:$PATH" "${hook[@]}" | cmp - "$scratch/findings"
}

(cd "$dist" && sha256 -c SHA256SUMS >/dev/null)
tarball_works
npm_packages_work
pinned_program_is_checked
