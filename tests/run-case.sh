#!/usr/bin/env bash
# usage: [UPDATE=1] run-case.sh LOADOUT CASE
# A case is a tree (see scripts/unpack-tree.sh), a line of "===", and a transcript: commands after
# "$ " (continued after "> "), each followed by its output. They run in proj/, with home/ as HOME
# and the functions of case-helpers.sh. UPDATE=1 rewrites the outputs; read the diff afterwards.
# An output line that would pass for a command or a comment ("# ") is shown after a backslash.
# The commands see none of the caller's environment but PATH and CASE_ENV, a list of NAME=VALUE words.
set -euo pipefail
export LC_ALL=C TZ=UTC
umask 022

tests=$(cd "$(dirname "$0")" && pwd -P)
programs=$(cd "$(dirname "$1")" && pwd -P)
case_file=$2
today=$(date +%F)
read -ra extra_environment <<<"${CASE_ENV-}"
# Agents list skills with their paths, so this one must always cost the same number of tokens.
until scratch=/tmp/loadout-$((100000000 + RANDOM * 16384 + RANDOM)) && mkdir -m 700 "$scratch" 2>/dev/null; do [[ -w /tmp ]]; done
scratch=$(cd "$scratch" && pwd -P)
trap 'chmod -R u+rwX "$scratch"; rm -rf "$scratch"' EXIT
root=$scratch/root

mkdir -p "$root/home" "$root/proj/.git"
"$tests/../scripts/unpack-tree.sh" "$case_file" "$root"

run() {
    local status=0
    (cd "$root/proj" && env -i HOME="$root/home" LOADOUT_SYSTEM_ROOT="$root" ROOT="$root" TESTS="$tests" TZ=UTC \
        PATH="$programs:$PATH" ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99 \
        GIT_CONFIG_NOSYSTEM=1 BASH_ENV="$tests/case-helpers.sh" ${extra_environment[@]+"${extra_environment[@]}"} \
        bash -c "$1" </dev/null >"$scratch/output" 2>&1) || status=$?
    sed -e "s|$root|{ROOT}|g" -e "s|$today|{TODAY}|g" -e 's|^[#$>] |\\&|' "$scratch/output"
    ((status == 0)) || echo "[exit $status]"
}

# Copies commands and comments ("# "), and puts fresh output in place of everything else.
transcribe() {
    local line pending='' previous=''
    while IFS= read -r line; do
        if [[ -n $pending && $line != '> '* ]]; then
            run "$pending"
            pending=''
        fi
        case $line in
        '$ '*) pending=${line#\$ } ;;
        '> '*) pending+=$'\n'${line#> } ;;
        '# '*) [[ $previous != [\$\>]* ]] || echo ;;
        *) continue ;;
        esac
        printf '%s\n' "$line"
        previous=$line
    done
    [[ -z $pending ]] || run "$pending"
    [[ -n $previous ]]
}

{
    sed '/^===$/q' "$case_file"
    sed '1,/^===$/d' "$case_file" | transcribe
} >"$scratch/actual"

# A date that the case spells out is today on one day, so both sides are compared with dates in full.
with_dates() {
    sed "s|{TODAY}|$today|g" "$1"
}

if [[ $(date +%F) != "$today" ]]; then
    # Midnight passed, so the commands did not agree on what today is.
    "$0" "$@"
elif [[ -n ${UPDATE-} ]]; then
    cp "$scratch/actual" "$case_file"
elif ! cmp -s <(with_dates "$case_file") <(with_dates "$scratch/actual"); then
    diff -u "$case_file" "$scratch/actual"
fi
