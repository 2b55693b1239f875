// The entries of a Claude Code marketplace, for the checks that go through them.
#pragma once

#include "check/manifest.h"

typedef struct {
    const char *type;
    const Field *fields;
    bool is_git;
} SourceType;

typedef struct {
    Checker *c;
    const Manifest *manifest;
    const Value *value, *source;
    size_t index;
    Str label; // As messages and fingerprints name it
    const SourceType *type;
    Str folder; // If it is local
} Entry;

bool is_pinned_commit(Str text);
void for_each_entry(Checker *c, const Manifest *manifest, void judge(const Entry *));
// `reason` is a format that takes the label and then `detail`.
Finding *flag_entry(const Entry *e, const char *reason, Str detail, Error fault, Str fix);
