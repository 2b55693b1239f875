#!/usr/bin/env bash
# usage: checks-table.sh check|write LOADOUT [PAGE]
# Compares the table of checks in docs/checks.md with the program's, or brings it up to date.
set -euo pipefail

page=${3:-$(dirname "$0")/../docs/checks.md}
heading='| Check | Severity | Finds |'
grep -qxF "$heading" "$page" || { echo "$page has no table that starts with: $heading" >&2 && exit 1; }

rows=$(HOME=/nonexistent LOADOUT_SYSTEM_ROOT=/nonexistent "$2" checks --json |
    jq -r '.[] | "| `\(.id)` | \(.severity) | \(.summary | gsub("\\|"; "\\|")) |"')
fresh=$(ROWS=$rows awk -v heading="$heading" '
    $0 == heading { print $0 "\n|---|---|---|\n" ENVIRON["ROWS"]; in_table = 1 }
    !/^\|/ { in_table = 0 }
    !in_table' "$page")

if [[ $1 == write ]]; then
    printf '%s\n' "$fresh" >"$page"
elif ! diff "$page" - <<<"$fresh"; then
    echo "The table of checks is stale; run 'make docs'." >&2
    exit 1
fi
