#!/usr/bin/env bash
# usage: run-example.sh [ARGUMENT...]
# Runs loadout (by default, scan) in the example project, with the example's home folder.
set -euo pipefail

top=$(cd "$(dirname "$0")/.." && pwd -P)
example=$top/build/example
if [[ ! $example -nt $top/examples/orchard.txt ]]; then
    rm -rf "$example"
    "$top/scripts/unpack-tree.sh" "$top/examples/orchard.txt" "$example"
fi
cd "$example/orchard"
exec env -i HOME="$example/home" LOADOUT_SYSTEM_ROOT="$example" PATH="$PATH" TERM="${TERM-}" \
    NO_COLOR="${NO_COLOR-}" "$top/build/loadout" "${@:-scan}"
