// The result of `preview`.
#pragma once

#include "model/loadout.h"

// The skill written as a plain rule file.
typedef struct {
    Str path, content; // Empty if the agent has no such format
    Strs losses;
} RuleFile;

typedef struct PreviewResult {
    const Harness *harness;
    Str name, folder;
    Str text; // Of its SKILL.md
    size_t body_tokens;
    Str installed_path; // From the project's root; empty if the agent has no folder for skills
    const Item *item;   // What the resolver makes of it there; NULL without such a folder
    Strs losses;        // Sentences
    RuleFile rule;
} PreviewResult;
