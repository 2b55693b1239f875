// Where an installer can put skills for a harness. Links are not resolved.
#pragma once

#include "base/context.h"
#include "model/harness.h"

// Its skill folders in the project at `root`, or in the home folder after its variables.
Strs harness_skill_folders(const Context *context, Str root, const Harness *harness, Level level);
// The shared .agents/skills if it reads that, or else its first, as the table writes it. Empty if
// it has none.
Str harness_install_path(Arena *arena, const Harness *harness, Level level);
// The same, as an absolute path.
Str harness_install_folder(const Context *context, Str root, const Harness *harness, Level level);
