// How a loadout's paths are written for people and for a shell.
#pragma once

#include "model/target.h"

typedef struct Loadout Loadout;

// A path for people: relative to the root, or from "~", or absolute.
Str display_path(const Loadout *loadout, Str path);
// The same inside a sentence, quoted if it has spaces.
Str shown(const Loadout *loadout, Str path);
// A path as one shell word that is right from the user's own folder.
Str shell_path(const Loadout *loadout, Str path);
// " --root DIR", where a command needs it to mean this project.
Str root_option(const Loadout *loadout);
// What `ack` and `show` need to see this loadout again, such as " --root DIR" or " --lint PATH".
Str scope_options(const Loadout *loadout, const Target *target);
bool path_in_project(const Loadout *loadout, Str path);
