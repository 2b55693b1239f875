#!/usr/bin/env bash
# usage: uninstall.sh PREFIX
# Removes what install.cmake puts there. It needs no build, and leaves shared folders in place.
set -euo pipefail

rm -f "$1"/{bin/loadout,share/{man/man1/loadout.1,bash-completion/completions/loadout,zsh/site-functions/_loadout,fish/vendor_completions.d/loadout.fish}}
rm -rf "$1"/share/{loadout,doc/loadout}
