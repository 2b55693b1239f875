#!/usr/bin/env bash
# The GitHub Action's one step: annotations in the log, a job summary, SARIF if asked for, and the
# gate's exit code. action.yml describes the INPUT_* variables.
set -euo pipefail

refuse() {
    echo "::error title=loadout::$1"
    exit 2
}

# base_commit FOLDER: the usual checkout has only the newest commit, and no other branch.
base_commit() {
    git -C "$1" rev-parse --quiet --verify --end-of-options "$INPUT_BASE^0" && return
    local name=${INPUT_BASE#refs/remotes/} depth=()
    [[ $(git -C "$1" rev-parse --is-shallow-repository) == false ]] || depth=(--depth=1)
    git -C "$1" fetch --quiet --no-tags ${depth[@]+"${depth[@]}"} --end-of-options origin "${name#origin/}" &&
        git -C "$1" rev-parse FETCH_HEAD
}

[[ $INPUT_FAIL_ON == warn || $INPUT_FAIL_ON == error ]] || refuse "fail-on is warn or error"
paths=()
while IFS= read -r path; do
    [[ -z $path ]] || paths+=("$path")
done <<<"$INPUT_PATHS"

case $INPUT_COMMAND in
scan)
    ((${#paths[@]} == 1)) || refuse "scan takes one folder in paths"
    folder=${paths[0]}
    options=(--no-home "--root=$folder")
    paths=()
    [[ $INPUT_FAIL_ON == error ]] || options+=(--ci)
    # The first push of a branch has only zeros for the commit before it.
    if [[ -n $INPUT_BASE && ! $INPUT_BASE =~ ^0{40,}$ ]]; then
        commit=$(base_commit "$folder") || refuse "base is not a commit here or at origin"
        options+=("--base=$commit")
    fi
    ;;
lint) options=("--fail-on=$INPUT_FAIL_ON") ;;
*) refuse "command is scan or lint" ;;
esac

report() {
    loadout "$INPUT_COMMAND" "${options[@]}" "$@" -- ${paths[@]+"${paths[@]}"}
}

# GitHub drops the annotations past the tenth of a kind, and does not say so.
mention_dropped() {
    awk '{print} /^::/ && ++count[$1] > 10 {dropped++}
        END {if (dropped) print "GitHub shows no annotation for " dropped " of these. See the job summary."}'
}

status=0
report --format github | mention_dropped || status=$?
report --format markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
if [[ -n $INPUT_SARIF ]]; then
    # The exit code is the gate's, so only the file can tell whether it was written.
    report --format sarif "--output=$INPUT_SARIF" || true
    cmp -s -- "$INPUT_SARIF" <(report --format sarif 2>/dev/null) || refuse "the SARIF file was not written"
fi
exit "$status"
