#!/usr/bin/env bash
# usage: [EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu'] dist-cases.sh FOLDER PLATFORM [CASE...]
# Runs end-to-end cases, by default all, against the program in a release's tarball.
set -euo pipefail
shopt -s extglob

tests=$(cd "$(dirname "$0")" && pwd -P)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch" # Some cases run the program as another user.
tar -xzf "$1"/loadout-*-"$2".tar.gz -C "$scratch" --strip-components 1
if [[ -n ${EMULATOR-} ]]; then
    # Some cases change PATH.
    EMULATOR=$(command -v "${EMULATOR%% *}")${EMULATOR#"${EMULATOR%% *}"}
    mv "$scratch/bin/loadout" "$scratch"
    printf '#!/bin/sh\nexec %s %s/loadout "$@"\n' "$EMULATOR" "$scratch" >"$scratch/bin/loadout"
    chmod 755 "$scratch/bin/loadout"
fi

shift 2
# The case `manual` tests a script of the repository, which needs a build's other files.
(($#)) || set -- "$tests"/e2e/!(manual).txt
failed=0
for file; do
    "$tests/run-case.sh" "$scratch/bin/loadout" "$file" || failed=$((failed + 1))
done
echo "$(($# - failed)) passed, $failed failed"
((failed == 0))
