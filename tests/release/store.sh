#!/usr/bin/env bash
# Has the `loadout` on PATH store one of everything, in an unpacked inputs.txt. record.sh runs it.
# shellcheck source=tests/case-helpers.sh
. "$TESTS/case-helpers.sh"
set -e

# `scan` exits with 1 here, because the project has errors.
scan() {
    loadout scan "$@" || [[ $? == 1 ]]
}

cd "$ROOT/proj"
serve ANTHROPIC_BASE_URL mock-models.js distinct description_collision
scan --mcp-connect --harness claude-code
ANTHROPIC_API_KEY=test-key-0123456789 scan --deep
rm calls.jsonl
loadout ack spec-name-mismatch --note 'kept on purpose' --expires 2999-01-01
loadout ack --all
loadout ack --all --global
loadout ack --all --lint .
touch -d 2026-01-01T00:00Z ~/.claude/projects/*/*
loadout audit --global

# Two findings without an ack, of which the user has been shown the first.
NAME=other skill .claude/skills/seen 'Use when this was reported before.'
scan
NAME=another skill .claude/skills/unseen 'Use when nobody has looked yet.'

(cd "$ROOT/kit" && commit one)
git config --global "url.file://$ROOT/kit.insteadOf" https://github.com/example/kit.git
cd "$ROOT/team"
loadout add ../sources/oak --force
loadout add ./skills/yew --strategy symlink
loadout add example/kit --ref main --strategy symlink
loadout add ../sources/risky || [[ $? == 1 ]]
loadout add ../sources/risky --accept-risk
loadout add ../sources/ash
loadout remove ash
echo 'Edited by hand.' >>.claude/skills/oak/SKILL.md
loadout sync --force
loadout export ../team.skillpack
loadout add ../sources/ash --global --harness codex
rm -rf "$ROOT/kit/.git" ~/.gitconfig

cd "$ROOT/drift"
loadout add ../sources/oak --harness claude-code --harness codex
loadout add ../sources/ash --harness claude-code
echo 'Edited by hand.' >>.claude/skills/oak/SKILL.md
rm -r .claude/skills/ash
