// What the vendors' documentation says of the best-known harnesses, data/profiles.c. None of it has
// been confirmed by running them, and none of it decides what an agent loads.
#pragma once

#include "base/context.h"
#include "model/harness.h"

typedef enum {
    TRAIT_AUTONOMOUS = 1,
    TRAIT_FORK = 2, // Honours `context: fork`
    TRAIT_HOOKS = 4,
    TRAIT_NO_ALLOWED_TOOLS = 8,
} Trait;

// How a skill would be written as a plain rule file. $name and $description are filled in.
typedef struct {
    const char *name, *path, *head;
} RuleFormat;

// Lists are space-separated.
typedef struct {
    const char *id, *aliases, *programs;
    const char *markers; // In a project, besides the table's
    const char *docs;
    unsigned traits;     // A set of Trait
    const char *support; // If not NATIVE
    RuleFormat format;
    const char *keywords; // That make an instruction specific to it; ';'-separated
    const char *limitation;
    const char *instructions; // Patterns for the files that it reads, beyond those in the table
} Profile;

extern const Profile PROFILES[]; // Ends with a zeroed one.

// A zeroed profile for a harness that has none.
const Profile *harness_profile(const Harness *harness);
const char *support_status(const Harness *harness);
const char *verification_level(const Harness *harness);
// Its skill folders as the table writes them, in the project or from "~".
Strs harness_skill_paths(Arena *arena, const Harness *harness, Level level);

// Signs that a harness is in use, by kind.
typedef struct {
    Strs programs; // On PATH; never run
    Strs in_home;  // From "~"
    Strs in_project;
} Signs;

Signs harness_signs(const Context *context, Str root, const Harness *harness);
