#!/usr/bin/env bash
# usage: scenarios.sh [SCENARIO...]
# Inside the sandbox: runs each scenario, by default every one under auth/, for each revision of the
# protocol that the suite gives it. One that is not in not-applicable.txt must pass with no warning.
set -euo pipefail
here=$(dirname "$0")
passed=0 failed=0 skipped=0

run() {
    local name=$1 revision=$2 log=/output/${1##*/}-$2.log options=()
    [[ $revision == extension ]] || options=(--spec-version "$revision")
    if conformance client --command "$here/client.sh" --scenario "$name" "${options[@]}" >"$log" 2>&1 </dev/null &&
        grep -qE '^Passed: [1-9][0-9]*/[0-9]+, 0 failed, 0 warnings' "$log"; then
        echo "passed   $name ($revision)"
        passed=$((passed + 1))
    else
        echo "FAILED   $name ($revision): see build/conformance/logs/${log##*/}"
        failed=$((failed + 1))
    fi
}

while read -r name revisions; do
    [[ $# == 0 || " $* " == *" $name "* ]] || continue
    reason=$(sed -n "s|^$name  *||p" "$here/not-applicable.txt")
    if [[ -n $reason ]]; then
        echo "left out $name: $reason"
        skipped=$((skipped + 1))
        continue
    fi
    for revision in ${revisions//,/ }; do run "$name" "$revision"; done
done < <(conformance list --client | sed -n 's|^ *- \(auth/[^ ]*\) \[\(.*\)\]$|\1 \2|p')

echo "$passed runs passed, $failed failed, $skipped scenarios left out"
((passed > 0 && failed == 0))
