#!/usr/bin/env bash
# usage: next-year.sh COMMAND...
# Runs a test, or ctest, with the clock a year ahead, in another time zone and locale.
set -euo pipefail

# shellcheck disable=SC2016 # The inner shell expands these, once faketime has set them.
exec faketime -f +366d bash -c '
    export TZ=NZST-12 LC_ALL=C.UTF-8 LANG=C.UTF-8
    export CASE_ENV="LD_PRELOAD=$LD_PRELOAD FAKETIME=$FAKETIME TZ=$TZ LC_ALL=$LC_ALL LANG=$LANG"
    exec "$@"' - "$@"
