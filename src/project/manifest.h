// The manifest: the [install] and [skills] tables of the ledger, which say what is wanted.
#pragma once

#include "base/map.h"
#include "project/lockfile.h"
#include "project/risk.h"

// An entry of [skills], as it is written. Only `source` is required.
typedef struct {
    Str name, source, ref;
    Strategy strategy;
    size_t line;
    Strs harnesses;
} Declared;

typedef VEC(Declared) Declarations;

typedef struct {
    bool is_present; // The ledger has either table
    Strs harnesses;
    Strategy strategy;
    RiskLimit limit;
    Map skills; // Declared, in name order
} SkillManifest;

// `root` is the ledger's, and may be NULL.
Error manifest_read(Arena *arena, const Value *root, SkillManifest *manifest);

// Writes entries into the ledger's text, and removes those with no `source`. Every other byte
// stays.
Error manifest_edit(Arena *arena, Str *text, Declarations entries);
