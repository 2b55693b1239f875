// The answer of `diff`. The left side is always this project.
#pragma once

#include "base/str.h"

typedef struct {
    Str skill, left_version, right_version, left_commit, right_commit;
} VersionDifference;

typedef struct {
    Str skill, left_hash, right_hash;
    Strs changed_files;
} ContentDifference;

typedef struct {
    Str skill;
    Strs left, right, missing_in_left, extra_in_left;
} HarnessDifference;

typedef struct DiffResult {
    Str left, right; // Labels
    Strs identical, only_in_left, only_in_right;
    VEC(VersionDifference) versions;
    VEC(ContentDifference) contents;
    VEC(HarnessDifference) harnesses;
    bool has_differences;
} DiffResult;
