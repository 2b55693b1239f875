#!/usr/bin/env bash
# usage: check-layers.sh [TOP]
# Holds src to the table of folders in docs/architecture.md: a file may include only its own folder
# and those that its row names, and a row may name only rows above it. It also fails if a folder
# calls what the architecture page keeps from it, if any but src/base knows the operating system, or
# if a file has no header comment.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# A folder, what it must not contain, and why.
RULES='
check|\b(file|folder|folders|tree)_(read|exists|kind|mode|is_link|link_target|real_path|at|glob|have|walk)\w*\(|checks do no I/O
ops|\b(put_(text|texts|optional|count|flag|list|object)|add_object|value_put\w*)\(|operations return typed results
ops|\b(file_(replace|create|rename)|link_create|tree_write)\w*\(|a file changes only through src/change
'

# All that may be included from outside the project, except in src/base: the C and C++ headers that
# are the same on every system, the processors' own, and the libraries.
PORTABLE='assert|ctype|errno|float|inttypes|limits|math|std[a-z]+|string|time|wchar|sstream'
PORTABLE+='|[a-z]mmintrin|arm_neon|archive|archive_entry|libstemmer|md4c|pcre2|toml[+][+]/toml|utf8proc|yaml'

sources() {
    find "$@" -type f \( -name '*.[ch]' -o -name '*.cpp' \) -print0 | sort -z
}

status=0
while IFS='|' read -r folder rule; do
    [[ -d src/$folder && -n $folder ]] || continue
    if sources "src/$folder" | xargs -0 grep -HnE "${rule%|*}"; then
        echo "src/$folder may not do that: ${rule##*|}"
        status=1
    fi
done <<<"$RULES"

# shellcheck disable=SC2016 # This is awk.
sources src | xargs -0 awk -v portable="^($PORTABLE)([.]h)?$" '
    function complain(text) { print FILENAME ":" FNR ": " text; failed = 1 }
    # The row of a path is the longest that starts it.
    function row_of(path) {
        while (sub(/\/[^\/]*$/, "", path))
            if (path in rank) return path
        return ""
    }
    FILENAME ~ /\.md$/ {
        if ($0 !~ /^\| `src\//) next
        split($0, cells, /\|/)
        row = cells[2]
        gsub(/[ `]|src\//, "", row)
        for (count = split(cells[4], names, /[ ,]+/); count; count--) {
            if (names[count] == "") continue
            if (!(names[count] in rank)) complain(names[count] " is not a row above " row)
            allowed[row, names[count]] = 1
        }
        rank[row] = FNR
        next
    }
    FNR == 1 {
        own = row_of(substr(FILENAME, 5))
        if (own == "") complain("its folder is not in the table of docs/architecture.md")
        if ($0 !~ /^\/\//) complain("a file starts with a comment that says what it does")
    }
    /^[ \t]*#.*(_WIN32|__APPLE__|__linux__|__GLIBC__)/ && own != "base" {
        complain("only src/base may ask which system this is")
    }
    /^[ \t]*#[ \t]*include/ && own != "" {
        split($0, quoted, /["<>]/)
        other = row_of(quoted[2])
        is_outside = other == "" && /^[^"]*</
        knows_system = is_outside ? quoted[2] !~ portable : quoted[2] ~ /^base\/(disk[.]h|posix|windows)/
        if (knows_system && own != "base")
            complain("only src/base may include " quoted[2] ": see base/system.h")
        if (is_outside) next
        if (other == "" || quoted[2] ~ /\.\./)
            complain(quoted[2] " must be named from src, as in \"base/str.h\"")
        else if (other != own && !((own, other) in allowed))
            complain("src/" own " may not include " quoted[2] ": see the table of docs/architecture.md")
    }
    END { exit failed }' docs/architecture.md || status=1
exit $status
