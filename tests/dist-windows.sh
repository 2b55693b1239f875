#!/usr/bin/env bash
# usage: dist-windows.sh FOLDER
# Uses a release's files for Windows as a user would, from Git Bash.
set -euo pipefail
trap 'echo "dist-windows.sh: line $LINENO failed" >&2' ERR
set -o errtrace

top=$(cd "$(dirname "$0")/.." && pwd -P)
dist=$(cd "$1" && pwd -P)
scratch=$(cd "$(mktemp -d)" && pwd -P)
trap 'cd / && rm -rf "$scratch"' EXIT
mkdir -p "$scratch/home/.claude" "$scratch/project/.claude/skills/notes"
LOADOUT_HOME=$(cygpath -m "$scratch/home") LOADOUT_SYSTEM_ROOT=$(cygpath -m "$scratch")
export LOADOUT_HOME LOADOUT_SYSTEM_ROOT
cd "$scratch/project"
git init --quiet
skill=.claude/skills/notes/SKILL.md
printf '%s\r\n' --- 'name: notes' 'description: Use when a bug like #412 arrives.' --- 'Write it down.' >$skill

zip_works() {
    unzip -q "$dist"/loadout-*-windows-x86_64.zip -d "$scratch/zip"
    program=$scratch/zip/loadout.exe
    version=$("$program" --version | cut -d ' ' -f 2)
    "$program" scan --json >"$scratch/findings"
    grep -q skill-misread "$scratch/findings"
}

undo_restores_crlf() {
    cp $skill "$scratch/before"
    "$program" fix --yes >/dev/null
    if cmp -s $skill "$scratch/before"; then false; fi
    "$program" undo --yes >/dev/null
    cmp $skill "$scratch/before"
}

npm_packages_work() {
    local name
    name=$(cd "$dist/npm" && echo ./*-win32-x64-"$version".tgz)
    npm install --silent --global --prefix "$scratch/npm" --offline --ignore-scripts --no-audit \
        "$dist/npm/$name" "$dist/npm/${name%-win32-x64-*}-$version.tgz"
    "$scratch/npm/loadout" scan --json | cmp - "$scratch/findings"
}

# A copy of the scripts that pins this release, as after `make tag`.
pinned_program_is_fetched() {
    local copy=$scratch/checkout
    mkdir -p "$copy/packaging" "$scratch/releases/v$version"
    cp -R "$top/scripts" "$copy"
    cp "$top/packaging/release.conf" "$copy/packaging"
    cp "$dist"/*.zip "$scratch/releases/v$version"
    echo "windows-x86_64 $version $(sha256sum <"$program" | cut -c 1-64)" >"$copy/packaging/pinned.txt"
    LOADOUT_RELEASES=file:///$(cygpath -m "$scratch/releases") XDG_CACHE_HOME=$scratch/cache \
        "$copy/scripts/commit-hook.sh" scan --json | cmp - "$scratch/findings"
}

zip_works
undo_restores_crlf
npm_packages_work
pinned_program_is_fetched
