// Which harnesses a command means. Every list is of ids, sorted and without repeats.
#pragma once

#include "install/site.h"

// From ids, aliases, `all` and `detected`. The last two leave out what takes no skills here.
Strs expand_harnesses(Site *site, Strs words);
bool takes_skills(const Site *site, Str id);

// Those with any sign: a program on PATH, or a marker in the project or the home folder.
Strs detected_harnesses(Site *site);
// [install].harnesses, or else the detected ones, or else the three commonest.
Strs default_harnesses(Site *site);
// [install].harnesses, or else those with a marker in the site.
Strs selected_harnesses(Site *site);

Strs ids_united(Arena *arena, Strs a, Strs b);
// Those of `a` that are in `b`, or those that are not.
Strs ids_shared(Arena *arena, Strs a, Strs b);
Strs ids_without(Arena *arena, Strs a, Strs b);
