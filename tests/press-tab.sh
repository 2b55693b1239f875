#!/usr/bin/env bash
# usage: press-tab.sh bash|zsh|fish SETUP LINE...
# Types each line and a Tab into that shell on a terminal, and prints what the line became.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
case $1 in
bash) shell='bash --norc -i' ;;
zsh) shell='zsh -f -i -o emacs' ;;
fish) shell='fish --private -i' && mkdir -p "$HOME/.local/share/fish/generated_completions" ;; # Or it would fill that folder.
esac

# Keys that come before the line editor has the terminal could be lost, so each line waits for the last.
type_lines() {
    local line count=0
    for line; do
        until (($(wc -l <"$scratch/lines") > count || SECONDS > 100)); do sleep 0.02; done
        count=$((count + 1))
        printf '%s\t\001echo >>%s \n' "$line" "$scratch/lines"
    done
    until (($(wc -l <"$scratch/lines") > count || SECONDS > 100)); do sleep 0.02; done
    echo exit
}

: >"$scratch/lines"
{
    echo "$2; echo >>$scratch/lines"
    type_lines "${@:3}"
} | TERM=xterm SHELL=bash script -qec "stty cols 200 rows 50; exec $shell" /dev/null >/dev/null
sed 1d "$scratch/lines"
