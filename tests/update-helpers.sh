# shellcheck shell=bash
# Functions for the cases of `update`. A case loads them in its helpers.sh with: . "$TESTS/update-helpers.sh"

# shellcheck source=tests/manage-helpers.sh
. "$TESTS/manage-helpers.sh"

# steps FOLDER: a skill whose body has seven lines, so that two edits can lie apart.
steps() {
    skill "$1" '' 'One.\nTwo.\nThree.\nFour.\nFive.\nSix.\nSeven.'
}

# publish: commits what has changed in the repository $ROOT/kit.
publish() {
    (cd "$ROOT/kit" && commit change 2>/dev/null)
}

# rewrite_history: replaces every commit of $ROOT/kit by one, and forgets the old ones.
rewrite_history() {
    rm -rf "$ROOT/kit/.git" && publish
}

# take ARGUMENT...: installs from $ROOT/kit for Claude Code.
take() {
    quietly add "file://$ROOT/kit" --harness claude-code "$@"
}

# replace FILE OLD NEW
replace() {
    sed -i "s|$2|$3|" "$1"
}

# body FILE: its lines after the frontmatter, on one line.
body() {
    sed '1,/^---/d' "$1" | paste -sd ' '
}

# updates ARGUMENT...: each skill's state and remarks, and the exit code.
updates() {
    loadout update --json "$@" | jq -r '.skills[] | [.name, .state] + .remarks | join(": ")' | hide_numbers
}

# told ARGUMENT...: the text, without the bills.
told() {
    loadout update "$@" | grep -v ' at each start\|at the same cost' | hide_numbers
}
