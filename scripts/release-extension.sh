#!/usr/bin/env bash
# usage: release-extension.sh OUTPUT
# Packs the extension for VS Code and Cursor. `make extension-tools` installs what it needs.
# shellcheck source=scripts/release-common.sh
. "$(dirname "$0")/release-common.sh"

mkdir -p "$1"
output=$(cd "$1" && pwd -P)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cp packaging/vscode/{extension.cjs,package.json,package-lock.json,README.md,.npmrc} LICENSE "$scratch"
cd "$scratch"
npm ci --omit dev --loglevel error >/dev/null
publisher=${repository%/*}
jq --arg version "$version" --arg publisher "$publisher" --arg url "https://github.com/$repository.git" \
    '. + {$version, $publisher, repository: {type: "git", $url}} | del(.devDependencies)' \
    "$top/packaging/vscode/package.json" >package.json
"$top/packaging/vscode/node_modules/.bin/vsce" package --out "$output/loadout-$version.vsix" >/dev/null
