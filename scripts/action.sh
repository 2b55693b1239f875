#!/usr/bin/env bash
# The GitHub Action's one step: annotations in the log, a job summary, SARIF if asked for, and the
# gate's exit code. action.yml describes the INPUT_* variables.
set -euo pipefail

refuse() {
    echo "::error title=loadout::$1"
    exit 2
}

[[ $INPUT_FAIL_ON == warn || $INPUT_FAIL_ON == error ]] || refuse "fail-on is warn or error"
paths=()
while IFS= read -r path; do
    [[ -z $path ]] || paths+=("$path")
done <<<"$INPUT_PATHS"

case $INPUT_COMMAND in
scan)
    ((${#paths[@]} == 1)) || refuse "scan takes one folder in paths"
    options=(--no-home "--root=${paths[0]}")
    paths=()
    [[ $INPUT_FAIL_ON == error ]] || options+=(--ci)
    if [[ -n $INPUT_BASE ]]; then
        # The usual checkout has only the newest commit.
        if ! commit=$(git rev-parse --quiet --verify --end-of-options "$INPUT_BASE^0"); then
            git fetch --quiet --no-tags --depth=1 --end-of-options origin "$INPUT_BASE"
            commit=$(git rev-parse FETCH_HEAD)
        fi
        options+=("--base=$commit")
    fi
    ;;
lint) options=("--fail-on=$INPUT_FAIL_ON") ;;
*) refuse "command is scan or lint" ;;
esac

report() {
    loadout "$INPUT_COMMAND" "${options[@]}" "$@" -- ${paths[@]+"${paths[@]}"}
}

status=0
report --format github || status=$?
report --format markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
[[ -z $INPUT_SARIF ]] || report --format sarif "--output=$INPUT_SARIF" || true
exit "$status"
