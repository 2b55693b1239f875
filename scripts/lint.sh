#!/usr/bin/env bash
# Checks formatting, runs clang-tidy on all C and C++ (tests too), shellcheck on every script,
# ESLint on all JavaScript, TypeScript's checker on the page's and the extension's, and actionlint. It also
# checks the completion scripts, the Homebrew formula and the direction of includes.
set -euo pipefail
cd "$(dirname "$0")/.."

sources() {
    find src data tools tests -name node_modules -prune -o -type f \( "$@" \) -print0
}

# One file a process: clang-tidy 14 carries state from one to the next, and then sees faults that
# are not there.
tidy_each() {
    xargs -0 -I FILE -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy --quiet FILE "$@" 2>&1 |
        sed '/warnings\{0,1\} generated\.$/d'
}

# The Windows files are read with the headers of mingw-w64, and then this system's for the libraries.
# Their macros end numbers in a small l.
clang_tidy() {
    sources \( -name '*.c' -o -name '*.cpp' \) ! -path '*/windows/*' | tidy_each -p build/test &&
        sources -name '*.c' -path '*/windows/*' | tidy_each --checks=-cert-dcl16-c -- --target=x86_64-w64-mingw32 -std=gnu17 -Isrc -Itests \
            -isystem /usr/share/mingw-w64/include -idirafter /usr/include
}

other_linters() {
    local node=tests/node/node_modules/.bin
    sources -name '*.c' -o -name '*.h' -o -name '*.cpp' | xargs -0 clang-format --dry-run --Werror
    shellcheck -x .ci/run scripts/*.sh tests/*.sh tests/agents/*.sh tests/editors/*.sh tests/servers/*.sh tests/conformance/*.sh tests/release/*.sh tests/windows/*.sh
    shellcheck packaging/*.sh data/completions/*.bash
    zsh -n data/completions/loadout.zsh
    fish --no-config --no-execute data/completions/loadout.fish
    fish_indent --check data/completions/loadout.fish
    rubocop --cache false --format quiet packaging/loadout.rb
    scripts/check-layers.sh
    $node/eslint --config tests/node/eslint.config.js --max-warnings 0 packaging/npm packaging/vscode tests/node/*.js tests/agents tests/servers tests/threats data/page/*.js
    $node/tsc --allowJs --checkJs --noEmit --strict --target es2022 --moduleDetection force data/page/*.js
    $node/tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2022 --module node16 packaging/vscode/*.cjs
    scripts/lint-action.sh
}

# The others use one core each in turn, so they run beside clang-tidy.
other_linters &
status=0
clang_tidy || status=1
wait $! || status=1
((status == 0)) || exit 1
echo "Lint passed."
