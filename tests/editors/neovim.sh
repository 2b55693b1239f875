#!/usr/bin/env bash
# usage: [NVIM=PROGRAM] neovim.sh LOADOUT
# Runs neovim.lua in a real Neovim, headless, in a scratch home, with the settings that the manual gives.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd -P)
programs=$(cd "$(dirname "$1")" && pwd -P)
nvim=$(command -v "${NVIM:-nvim}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir -p "$scratch"/{home,project/{.git,.claude/skills/oak}}
# shellcheck disable=SC2016 # Markdown's backticks.
sed -n '/^```lua$/,/^```$/{/^```/!p;}' "$here/../../docs/editors.md" >"$scratch/init.lua"
cd "$scratch/project"
isolated=(env -i HOME="$scratch/home" LOADOUT_SYSTEM_ROOT="$scratch" LANG=C.UTF-8 PATH="$programs:$PATH" "$nvim" --headless)
if ! "${isolated[@]}" --clean -c 'execute has("nvim-0.11") ? "quit" : "cquit"'; then
    echo "This needs Neovim 0.11 or later. NVIM= names another than $nvim." >&2
    exit 1
fi
"${isolated[@]}" -u "$scratch/init.lua" -l "$here/neovim.lua"
