#!/bin/sh
# The commit hooks' entry: runs the pinned program, or the one on PATH where none is pinned.
set -eu

program=$("$(dirname "$0")/prebuilt.sh")
if [ -z "$program" ] && ! program=$(command -v loadout); then
    echo "loadout: this revision pins no program for this system, so put loadout on PATH" >&2
    exit 1
fi
exec "$program" "$@"
