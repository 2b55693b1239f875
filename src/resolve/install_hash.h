// The folder hash that the `skills` installer writes to skills-lock.json.
#pragma once

#include "resolve/loadout.h"

// The order of JavaScript's localeCompare, in which the installer hashes paths.
int locale_compare(Str a, Str b);

// Whether the skill's folder hashes to `expected`, as it is or with its line ends switched.
bool install_hash_matches(const Overlay *overlay, const Asset *skill, Str folder, Str expected);
