#!/usr/bin/env bash
# Installs popular MCP servers under build/servers, and lists their tools with loadout and with the
# official SDK's client, in a sandbox that has no network but loopback.
set -euo pipefail
cd "$(dirname "$0")/../.."
servers=$PWD/build/servers

if ! cmp -s tests/servers/package-lock.json "$servers/installed.json"; then
    mkdir -p "$servers"
    cp tests/servers/{.npmrc,package.json,package-lock.json} "$servers"
    (cd "$servers" && npm ci --loglevel error && cp package-lock.json installed.json)
fi
mkdir -p "$servers/output"
tests/agents/sandbox.sh "$servers" "$servers/output" node "$PWD/tests/servers/check.js" "$PWD/${1:-build/test/loadout}"
