#!/usr/bin/env bash
# usage: release-tag.sh make|check TAG
# `make` builds the release, commits its programs' checksums to packaging/pinned.txt, and tags that
# commit. It pushes nothing. `check` fails unless TAG and the pins fit the programs just built.
# shellcheck source=scripts/release-common.sh
. "$(dirname "$0")/release-common.sh"

# A program does not depend on this file, so a commit can hold the checksums of its own build.
pins() {
    local platform
    grep '^#' packaging/pinned.txt
    while read -r platform _; do
        echo "$platform $version $(checksum "$(program "$platform")")"
    done < <(rows platforms)
}

make_tag() {
    local text
    [[ $npm_package != @owner/* && $repository != OWNER/* ]] || fail "Choose the names in packaging/release.conf first."
    [[ -z $(git status --porcelain) ]] || fail "Commit your changes first."
    [[ -z $(git tag --list "v$version") ]] || fail "v$version is tagged already. Raise the version in CMakeLists.txt."
    grep -qx "## $version" CHANGELOG.md || fail "CHANGELOG.md has no section for $version."
    PLATFORMS='' make release
    text=$(pins)
    printf '%s\n' "$text" >packaging/pinned.txt
    git commit --quiet --allow-empty --message "Release $version" packaging/pinned.txt
    git tag --annotate --message "loadout $version" "v$version"
    echo "To publish it: git push --atomic origin HEAD v$version"
}

case ${1-} in
make) make_tag ;;
check)
    [[ ${2-} == "v$version" ]] || fail "The tag is '${2-}', but the version is $version."
    pins | diff packaging/pinned.txt - || fail "The programs are not those that 'make tag' pinned."
    ;;
*) fail "usage: release-tag.sh make|check TAG" ;;
esac
