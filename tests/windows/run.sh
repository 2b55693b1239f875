#!/usr/bin/env bash
# usage: [UPDATE=1] run.sh BUILD [TEST...]
# Runs the Windows programs of the folder BUILD under Wine, in a scratch prefix and with no network but
# loopback. A TEST is a unit test's program or a case's file; by default it runs all.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd -P)
build=$(cd "$1" && pwd -P)
shift
(($#)) || set -- "$build"/tests/test_*.exe "$here"/cases/*.txt "$here"/../e2e/*.txt

if [[ -z ${LOADOUT_EXE-} ]]; then
    # Wine's own processes end with the namespace.
    exec bwrap --dev-bind / / --unshare-net --unshare-pid --proc /proc --die-with-parent \
        env -i PATH="$PATH" UPDATE="${UPDATE-}" JOBS="${JOBS:-1}" LOADOUT_EXE="$build/loadout.exe" "$0" "$build" "$@"
fi

scratch=$build/wine
mkdir -p "$scratch"/{bin,bridges,home,results}
ln -sf "$here/loadout.sh" "$scratch/bin/loadout"
for name in git node npx sh bash python3 cat sleep true false; do
    ln -f "$build/tests/bridge.exe" "$scratch/bridges/$name.exe"
done

# Debian's /usr/bin/wine is a script that would print advice into the cases' output.
settings=(WINE=/usr/lib/wine/wine64 WINEPREFIX="$scratch/prefix" WINEDEBUG=-all WINEPATH="Z:$scratch/bridges"
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=d' LOADOUT_EXE="$LOADOUT_EXE")
export "${settings[@]}" CASE_ENV="${settings[*]}" HOME=$scratch/home LOADOUT_SYSTEM_ROOT=$scratch/home LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
"$WINE" winecfg -v win10 </dev/null >/dev/null 2>&1

run_test() {
    local result=$scratch/results/${1##*/}
    case $1 in
    *.exe) "$WINE" "$1" >"$result.log" 2>&1 || { cat "$result.log" && false; } ;;
    */cases/*) "$here/../run-case.sh" "$scratch/bin/loadout" "$1" ;;
    *) node "$here/../node/under-wine.js" "$scratch/bin/loadout" "$1" "$result" && return || return 1 ;;
    esac && echo "${1##*/}: passed"
}

export -f run_test
export here scratch
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\0' "$@" | xargs -0 -n 1 -P "$JOBS" bash -c 'run_test "$0" || { echo "${0##*/}: FAILED"; false; }'
