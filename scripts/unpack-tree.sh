#!/usr/bin/env bash
# usage: unpack-tree.sh FILE FOLDER
# Unpacks a tree kept as one text file. Example and test skills are stored that way so that
# contributors' own coding agents never load them out of this repository.
#
#   === path            starts a file; {ROOT} in it stands for FOLDER
#   === path -> target  is a link
#   === path/           is an empty folder
#   ===                 ends the tree
set -euo pipefail

root=$2
file=/dev/null
while IFS= read -r line && [[ $line != === ]]; do
    if [[ $line != '=== '* ]]; then
        printf '%s\n' "${line//\{ROOT\}/$root}" >>"$file"
        continue
    fi
    path=$root/${line#=== }
    link=${path%% -> *}
    mkdir -p "${link%/*}"
    file=/dev/null
    if [[ $path == *' -> '* ]]; then
        ln -s "${path#* -> }" "$link"
    elif [[ $path != */ ]]; then
        file=$path
        : >"$file"
    fi
done <"$1"
