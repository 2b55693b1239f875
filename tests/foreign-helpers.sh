# shellcheck shell=bash
# Functions for the cases about other installers' skills, which come from the repository $ROOT/kit.
# shellcheck source=tests/manage-helpers.sh
. "$TESTS/manage-helpers.sh"

# their_hash FOLDER: for names whose order is the same with case ignored.
their_hash() {
    (cd "$1" && find . -type f | cut -c 3- | sort -f | while read -r path; do printf %s "$path" && cat "$path"; done) |
        sha256sum | cut -c -64
}
# record KEY FOLDER: an entry for that skill of $ROOT/kit, as it is now.
record() {
    [[ -f skills-lock.json ]] || echo '{"version": 1, "skills": {}}' >skills-lock.json
    jq --arg key "$1" --arg source "file://$ROOT/kit" --arg path "skills/$2/SKILL.md" --arg hash "$(their_hash "$ROOT/kit/skills/$2")" \
        '.skills[$key] = {$source, sourceUrl: $source, sourceType: "git", skillPath: $path, computedHash: $hash}' \
        skills-lock.json >"$ROOT/lock" && mv "$ROOT/lock" skills-lock.json
}
is_recorded() { [[ $(jq -r ".skills[\"$1\"].computedHash" skills-lock.json) == "$(their_hash "$ROOT/kit/skills/$1")" ]]; }
upstream_adds() { echo "$2" >>"$ROOT/kit/skills/$1/SKILL.md" && repository kit; }
notices() { loadout "$@" 2>&1 >/dev/null | hide_numbers; }
