#!/usr/bin/env bash
# usage: [UPDATE=1] run.sh BUILD LINUX_LOADOUT [TEST...]
# Runs the Windows programs of the folder BUILD under Wine, in a scratch prefix and with no network but
# loopback. A TEST is a unit test's program, a case's file, or a project's folder, on which the two
# programs must agree. By default it runs all the programs and cases.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd -P)
build=$(cd "$1" && pwd -P)
linux=$(realpath "$2")
shift 2
(($#)) || set -- "$build"/tests/test_*.exe "$here"/cases/*.txt "$here"/../e2e/*.txt

if [[ -z ${LOADOUT_EXE-} ]]; then
    # Wine's own processes end with the namespace. Its drive Z is the root, so that is read-only.
    # Debian's Wine has no preloader, so at random addresses its heap now and then lies where Windows's data must.
    exec setarch -R bwrap --ro-bind / / --dev /dev --tmpfs /run --bind /tmp /tmp --bind "$build" "$build" \
        --bind "$here/cases" "$here/cases" --unshare-net --unshare-pid --proc /proc --die-with-parent \
        env -i PATH="$PATH" UPDATE="${UPDATE-}" JOBS="${JOBS:-1}" LOADOUT_EXE="$build/loadout.exe" "$0" "$build" "$linux" "$@"
fi

scratch=$build/wine
mkdir -p "$scratch"/{bin,bridges,home,results}
ln -sf "$here/loadout.sh" "$scratch/bin/loadout"
for name in git node npx sh bash python3 cat curl openssl sleep touch true false; do
    ln -f "$build/tests/bridge.exe" "$scratch/bridges/$name.exe"
done

# Debian's /usr/bin/wine is a script that would print advice into the cases' output.
settings=(WINE=/usr/lib/wine/wine64 WINEPREFIX="$scratch/prefix" WINEDEBUG=-all WINEPATH="Z:$scratch/bridges"
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=d' LOADOUT_EXE="$LOADOUT_EXE" LINUX_LOADOUT="$linux")
export "${settings[@]}" CASE_ENV="${settings[*]}" HOME=$scratch/home LOADOUT_SYSTEM_ROOT=$scratch/home LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX" "/run/user/$UID"
wineserver --persistent
trap 'wineserver --kill' EXIT
"$WINE" winecfg -v win10 </dev/null >/dev/null 2>&1
# Linux's git must find what loadout fetches into, and knows no drive C.
"$WINE" reg add 'HKCU\Environment' /v TEMP /d 'Z:\tmp' /f </dev/null >/dev/null

run_test() {
    local result=$scratch/results/${1##*/}
    case $1 in
    *.exe) "$WINE" "$1" >"$result.log" 2>&1 || { cat "$result.log" && false; } ;;
    */cases/*) CASE_ENV="$CASE_ENV KEEP_DRIVE=1" "$here/../run-case.sh" "$scratch/bin/loadout" "$1" ;;
    *.txt) node "$here/../node/under-wine.js" "$scratch/bin/loadout" "$1" "$result" && return || return 1 ;;
    *) "$here/same-findings.sh" "$scratch/bin/loadout" "$LINUX_LOADOUT" "$1" ;;
    esac && echo "${1##*/}: passed"
}

export -f run_test
export here scratch
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\0' "$@" | xargs -0 -n 1 -P "$JOBS" bash -c 'run_test "$0" || { echo "${0##*/}: FAILED"; false; }'
