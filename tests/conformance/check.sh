#!/usr/bin/env bash
# usage: [LOADOUT=build/test/loadout] check.sh [SCENARIO...]
# Runs the client authorization scenarios of the official MCP conformance suite against loadout, in a
# sandbox with only loopback. The suite is installed under build/conformance, and its logs go there.
set -euo pipefail
cd "$(dirname "$0")/../.."
suite=$PWD/build/conformance

mkdir -p "$suite/logs"

# The sandbox sees only /usr and the checkout.
path=$suite/node/bin:/usr/local/bin:/usr/bin:/bin
if ! PATH=$path node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "The suite needs Node.js 22. Install micromamba to have it fetched, or unpack it as $suite/node." >&2
        exit 2
    fi
    micromamba create --quiet --yes --prefix "$suite/node" --channel conda-forge nodejs=22
fi

if ! cmp -s tests/conformance/package-lock.json "$suite/installed.json"; then
    cp tests/conformance/{.npmrc,package.json,package-lock.json} "$suite"
    (cd "$suite" && PATH=$path npm ci --loglevel error && cp package-lock.json installed.json)
fi

tests/agents/sandbox.sh "$suite" "$suite/logs" PATH="/agents/node_modules/.bin:$path" \
    LOADOUT="$(realpath "${LOADOUT:-build/test/loadout}")" "$PWD/tests/conformance/scenarios.sh" "$@"
