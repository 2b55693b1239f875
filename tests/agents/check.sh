#!/usr/bin/env bash
# usage: check.sh [AGENT...]
# Installs the real agents under build/agents, and compares loadout with them in a sandbox.
# Shrunk disagreements are added to tests/data/regressions.jsonl. docs/agents.md has the variables.
set -euo pipefail
cd "$(dirname "$0")/../.."

versions=${VERSIONS:-pinned}
agents=$PWD/build/agents/$versions
output=$PWD/build/agents/output

install_pinned() {
    cmp -s tests/agents/package-lock.json "$agents/installed.json" && return
    mkdir -p "$agents"
    cp tests/agents/{.npmrc,package.json,package-lock.json} "$agents"
    # Not `npm ci`, which insists on packages for other systems that the lockfile leaves out.
    (cd "$agents" && npm install --loglevel error && cp package-lock.json installed.json)
}

install_newest() {
    mkdir -p "$agents"
    cp tests/agents/.npmrc "$agents"
    jq '.dependencies[] = "latest"' tests/agents/package.json >"$agents/package.json"
    (cd "$agents" && npm update --loglevel error)
}

case $versions in
pinned) install_pinned ;;
newest) install_newest ;;
*)
    echo "VERSIONS must be pinned or newest." >&2
    exit 2
    ;;
esac
mkdir -p "$output"

status=0
: >"$output/found.jsonl"
tests/agents/sandbox.sh "$agents" "$output" node "$PWD/tests/agents/check.js" \
    --loadout "$PWD/build/test/loadout" --replayer "$PWD/build/test/tests/test_scenarios" \
    ${KINDS:+--kinds "$KINDS"} ${SEED:+--seed "$SEED"} ${TREES:+--trees "$TREES"} ${SHRINK:+--shrink "$SHRINK"} "$@" || status=$?
if grep -vxFf tests/data/regressions.jsonl "$output/found.jsonl" >"$output/new.jsonl"; then
    cat "$output/new.jsonl" >>tests/data/regressions.jsonl
    echo "The shrunk cases are in tests/data/regressions.jsonl, and fail the tests until they are fixed."
fi
exit "$status"
