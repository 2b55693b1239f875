# shellcheck shell=bash
# Functions for the cases about undo. A case loads them in its helpers.sh with: . "$TESTS/undo-helpers.sh"

# shellcheck source=/dev/null
. "$TESTS/manage-helpers.sh"

# Every name, mode, link and byte below $ROOT, but for the history and the audit trail.
everything() (
    cd "$ROOT" || exit
    local ignored=(-name .git -o -regex '.*/\.loadout/\(changes\|state\|audit\.jsonl\|\.gitignore\|\.loadout\.tmp\)')
    local folders=(proj home)
    [[ ! -e elsewhere ]] || folders+=(elsewhere)
    {
        find "${folders[@]}" \( "${ignored[@]}" \) -prune -o ! -name .loadout -printf '%p %y %m %l\n'
        find "${folders[@]}" \( "${ignored[@]}" \) -prune -o -type f -exec cksum {} +
    } | sort
)

# For at_every_step and refused: the home folder counts too, and so does the length of the history.
fingerprint() {
    { everything && find ~ -regex '.*/changes/[0-9a-f]*/[0-9]+' | wc -l; } | cksum
}

# remember NAME, and later: is_as NAME, which prints what differs.
remember() {
    everything >"$ROOT/state-$1"
}

is_as() {
    everything | diff "$ROOT/state-$1" -
}

# undoable [ARGUMENT...]: the history, from the latest.
undoable() {
    loadout log --json "$@" | jq -r '.undoable[] | "\(.operation): \(.detail)"'
}

# faulty_skill FOLDER: one that `fix` renames and edits.
faulty_skill() {
    put "$1/skill.md" "\xef\xbb\xbf---\nname: ${1##*/}\ndescription: Use when planning-${1##*/} matters.\n---\nSteps."
}
