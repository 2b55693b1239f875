// What the checks of a single SKILL.md share.
#pragma once

#include "check/checker.h"

bool has_readable_frontmatter(const Asset *skill);
// A plugin that is one skill lives in a folder named for its version, and a linked file in any.
bool has_folder_of_its_own(const Asset *skill);
// That is safe only where nothing else leads to the folder, and no skill is at `target`.
bool can_rename_folder(Checker *c, const Asset *skill, Str target);

// skill_keys.c

// Whether the frontmatter lacks this key because it has it misspelt.
bool has_key_misspelt(Checker *c, const Asset *skill, const char *key);
