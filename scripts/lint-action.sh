#!/usr/bin/env bash
# Checks action.yml, the example and the release workflow with actionlint. It reads only workflows, so the
# action is shown to it twice: as used by the example, and rewritten as a workflow of its own.
set -euo pipefail
top=$(cd "$(dirname "$0")/.." && pwd -P)

PATH=$PATH:$top/build/tools/bin
if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
    echo "Installing actionlint from conda-forge into build/tools." >&2
    micromamba create --yes --quiet --prefix "$top/build/tools" --channel conda-forge actionlint >/dev/null
fi
if ! command -v actionlint >/dev/null; then
    echo "action.yml was NOT checked: Debian 12 has no actionlint; install it, or micromamba." >&2
    exit 0
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p .git .github/workflows
cp "$top/action.yml" .
cp "$top"/.github/workflows/*.yml .github/workflows
sed 's|uses: OWNER/loadout@COMMIT|uses: ./|' "$top/examples/workflow.yml" >.github/workflows/example.yml
{
    printf 'on:\n  workflow_dispatch:\n'
    sed -n '/^inputs:/,/^runs:/{/^runs:/!s/^/    /p;}' action.yml
    printf 'jobs:\n  action:\n    runs-on: ubuntu-24.04\n'
    sed -n '/^  steps:/,$s/^/  /p' action.yml
} >.github/workflows/action.yml
actionlint
