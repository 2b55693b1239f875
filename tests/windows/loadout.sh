#!/usr/bin/env -S bash -p
# What a case runs as `loadout`: loadout.exe under Wine, whose drive Z is this machine's root.
# Wine replaces USERPROFILE and PATH, so the home folder, the bridges and a case's programs come by other names.
# With NTFS set, it runs over the layer of ntfs/layer.h.
# With -p, bash does not read the case's helpers again, which would reset what a step has exported.
export LC_ALL=C.UTF-8 LOADOUT_HOME=${LOADOUT_HOME:-${DRSKILL_HOME:-${HOME-}}}
unset BASH_ENV
[[ $PATH != "${ROOT-}"/* || -z ${ROOT-} ]] || WINEPATH="Z:${PATH%%:*};$WINEPATH"
[[ -z ${NTFS-} ]] || LOADOUT_EXE=${LOADOUT_EXE%/*}/tests/on_ntfs.exe
program=("$WINE" "$LOADOUT_EXE" "$@")
[[ ! -t 1 && ${1-} != lsp && -z ${KEEP_DRIVE-} ]] || exec "${program[@]}"

# The cases expect Linux's paths, and use those that are printed.
without_drive() {
    exec perl -pe 'BEGIN { $| = 1; $SIG{PIPE} = sub { exit } } s{((?<=//)/)?\bZ:(?=/)}{}g'
}

set -o pipefail
if [[ /dev/fd/1 -ef /dev/fd/2 ]]; then
    "${program[@]}" 2>&1 | without_drive
else
    { "${program[@]}" 2>&1 >&3 3>&- | without_drive >&2 3>&-; } 3>&1 | without_drive
fi
