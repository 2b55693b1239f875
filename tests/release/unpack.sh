#!/usr/bin/env bash
# usage: unpack.sh VERSION FOLDER
# Puts what that release stored into the folder, as if it had been run there.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd -P)
"$here/../../scripts/unpack-tree.sh" "$here/$1/stored.txt" "$2"
cd "$2"

hash_of() {
    printf %s "$1" | sha256sum | cut -c "1-$2"
}

base64 -d <team.skillpack.base64 >team.skillpack
rm team.skillpack.base64
mv home/.loadout/state/proj "home/.loadout/state/$(hash_of "$2/proj" 16).json"
for entry in home/.loadout/cache/audit/*; do
    mv "$entry" "${entry%/*}/$(hash_of "$(jq -r .trace_path "$entry")" 64).json"
done
touch -d 2026-01-01T00:00Z home/.claude/projects/*/*
