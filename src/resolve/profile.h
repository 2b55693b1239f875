// What the vendors' documentation says of the best-known harnesses, data/profiles.c. None of it has
// been confirmed by running them, and none of it decides what an agent loads.
#pragma once

#include "base/context.h"
#include "model/harness.h"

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

// Signs that a harness is in use, by kind.
typedef struct {
    Strs programs; // On PATH; never run
    Strs in_home;  // From "~"
    Strs in_project;
} Signs;

Signs harness_signs(const Context *context, Str root, const Harness *harness);
