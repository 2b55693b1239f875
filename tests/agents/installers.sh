#!/usr/bin/env bash
# usage: [UPDATE=1] installers.sh LOADOUT
# Installs the pinned `skills` package under build/agents, and runs installers.txt in the sandbox.
set -euo pipefail
loadout=$(cd "$(dirname "$1")" && pwd)/loadout
cd "$(dirname "$0")/../.."

programs=$PWD/build/agents/installers
output=$PWD/build/agents/output
mkdir -p "$programs" "$output"

# The agents' lockfile pins it, and the Node that it needs.
if ! cmp -s tests/agents/package-lock.json "$programs/installed.json"; then
    cp tests/agents/{.npmrc,package-lock.json} "$programs"
    jq '.dependencies |= {skills}' tests/agents/package.json >"$programs/package.json"
    (cd "$programs" && npm install --loglevel error)
    cp tests/agents/package-lock.json "$programs/installed.json"
fi

cp tests/agents/installers.txt "$output"
tests/agents/sandbox.sh "$programs" "$output" env UPDATE="${UPDATE-}" \
    "$PWD/tests/run-case.sh" "$loadout" /output/installers.txt
[[ -z ${UPDATE-} ]] || cp "$output/installers.txt" tests/agents
echo "loadout and the skills package agree."
