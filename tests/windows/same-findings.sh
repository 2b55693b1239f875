#!/usr/bin/env bash
# usage: same-findings.sh LOADOUT OTHER_LOADOUT PROJECT
# Fails unless both programs write the same SARIF and JSON for `scan` and `lint`: findings, places,
# fixes and fingerprints. It uses a copy of the project, with each link replaced by what it leads to.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/home" "$scratch/project/.git"
tar -c -C "$3" --dereference --hard-dereference --ignore-failed-read --exclude .git . | tar -x -C "$scratch/project"
cd "$scratch/project"

report() {
    HOME=$scratch/home LOADOUT_SYSTEM_ROOT=$scratch LOADOUT_SYSTEM=unix LOADOUT_SHELL=sh "$@" 2>/dev/null || [[ $? == 1 ]]
}

for command in scan lint; do
    for format in sarif json; do
        report "$1" $command --format $format >"$scratch/one"
        report "$2" $command --format $format >"$scratch/other"
        diff -u "$scratch/other" "$scratch/one"
    done
    echo "${3##*/}: $command has the same $(jq length "$scratch/one") findings"
done
