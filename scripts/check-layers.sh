#!/usr/bin/env bash
# usage: check-layers.sh [TOP]
# Fails unless includes point one way: a folder of src may include only itself and the folders
# above it in the table of docs/architecture.md.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# shellcheck disable=SC2016 # The backquotes are Markdown's.
layers=$(sed -n 's/^| `src\/\([a-z_]*\)` |.*/\1/p' docs/architecture.md | paste -sd ' ' -)

# shellcheck disable=SC2016 # This is awk.
find src -type f \( -name '*.[ch]' -o -name '*.cpp' \) -print0 | sort -z | xargs -0 awk -v layers="$layers" '
    function complain(text) { print FILENAME ":" FNR ": " text; failed = 1 }
    BEGIN { for (count = split(layers, names); count; count--) rank[names[count]] = count }
    FNR == 1 {
        split(FILENAME, path, "/")
        own = path[2]
        if (!(own in rank)) complain("src/" own " is not in the table of docs/architecture.md")
    }
    /^[ \t]*#[ \t]*include/ && own in rank {
        split($0, quoted, /["<>]/)
        split(quoted[2], path, "/")
        if (quoted[2] ~ /\.\./ || (/^[^<]*"/ && !(path[1] in rank)))
            complain(quoted[2] " must be named from src, as in \"base/str.h\"")
        else if (path[1] in rank && rank[path[1]] > rank[own])
            complain("src/" own " may not include " quoted[2] ", which comes later in the table of docs/architecture.md")
    }
    END { exit failed }' || exit 1
