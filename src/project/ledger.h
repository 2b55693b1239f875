// The one reader of loadout.toml: a project's settings, the findings that someone has judged, and
// the skills that are wanted. Each of the three has an error of its own, so that a command is
// stopped only by a part that it needs.
#pragma once

#include "base/overlay.h"
#include "project/manifest.h"
#include "project/settings.h"

typedef struct {
    Str check, fingerprint, note;
    Strs names;
    Str date, expires; // YYYY-MM-DD; may be empty
    Str file;
    bool covers_instructions; // It approves a server, which was known to have none
    bool is_machines;
    bool has_match; // Among the current findings
} Ack;

typedef VEC(Ack) Acks;

typedef struct {
    Str file;
    bool exists;
    Str bytes;
    const Value *root;
    ProjectSettings settings;
    Acks acks;
    SkillManifest manifest;
    Error settings_error, acks_error, manifest_error; // All three, if the file does not parse
    VEC(Error) warnings;                              // Unknown keys, and values that were not used
} Ledger;

// A missing file gives the defaults.
Ledger ledger_read(Arena *arena, const Overlay *overlay, Str file);

// Whether the text is a real day, written YYYY-MM-DD.
bool is_date(Str text);

// What `loadout init` writes.
extern const char LEDGER_TEMPLATE[];
