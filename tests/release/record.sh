#!/usr/bin/env bash
# usage: record.sh LOADOUT
# Records a released program in a folder named for its version, which is then never edited:
#   stored.txt    inputs.txt after store.sh, as one tree (see scripts/unpack-tree.sh)
#   commands.txt  a copy of the command lines that were tried
#   offered.txt   what tests/node/release.js saw of the program when it ran them
# Beside them, corrected.txt lists the facts of offered.txt that later prove to have been faults.
set -euo pipefail
export LC_ALL=C
umask 022

here=$(cd "$(dirname "$0")" && pwd -P)
programs=$(cd "$(dirname "$1")" && pwd -P)
root=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$root"' EXIT

as_user() {
    env -i HOME="$root/home" LOADOUT_SYSTEM_ROOT="$root" ROOT="$root" TESTS="${here%/*}" TZ=UTC \
        GIT_CONFIG_NOSYSTEM=1 GIT_ALLOW_PROTOCOL=file PATH="$programs:$PATH" "$@"
}

print_tree() {
    local path
    find . -mindepth 1 \( ! -type d -o -empty \) -printf '%P\n' | sort | while IFS= read -r path; do
        if [[ -L $path ]]; then
            echo "=== $path -> $(readlink "$path")"
        elif [[ -d $path ]]; then
            echo "=== $path/"
        else
            echo "=== $path"
            sed "s|$root|{ROOT}|g" "$path"
        fi
    done
}

version=$(as_user loadout --version)
release=$here/${version##* }
mkdir -p "$release"
"$here/../../scripts/unpack-tree.sh" "$here/inputs.txt" "$root"
as_user "$here/store.sh" >/dev/null

# unpack.sh undoes these: the pack is not text, and the other names are hashes of absolute paths.
cd "$root"
base64 team.skillpack >team.skillpack.base64
rm team.skillpack
mv home/.loadout/state/*.json home/.loadout/state/proj
for entry in home/.loadout/cache/audit/*.json; do
    mv "$entry" "${entry%/*}/$(basename "$(jq -r .trace_path "$entry")")"
done

{
    echo "What $version stored. Written by record.sh; unpack.sh unpacks it."
    print_tree
} >"$release/stored.txt"
cp "$here/commands.txt" "$release/commands.txt"
touch "$release/corrected.txt"
node "$here/../node/release.js" "$programs" "$release" --print >"$release/offered.txt"
