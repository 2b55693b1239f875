// loadout.toml: a project's settings, and the findings that someone has judged.
#pragma once

#include "base/map.h"
#include "check/check.h"

typedef struct {
    Str check, fingerprint, note;
    Strs names;
    Str date, expires; // YYYY-MM-DD; may be empty
    Str file;
    bool covers_instructions; // It approves a server, which was known to have none
    bool is_machines;
    bool has_match; // Among the current findings
    size_t line, last_key_line;
} Ack;

typedef VEC(Ack) Acks;

typedef struct Ledger {
    CheckSettings settings;
    Map severities;                   // Severity, by check id
    Str model;                        // For --deep
    size_t unused_days;               // For audit --unused
    const Value *harnesses;           // [harness.<id>]
    Strs ignore;                      // Path patterns
    Acks acks;                        // The project's, then the machine's
    Str project_file, machine_file;   // Where a new ack goes; either may be empty
    Str project_cache, machine_cache; // Folders that go with those
    const Overlay *overlay;           // What it and its caches are read through
    Strs warnings;
    Str error; // One line with the file and the place
} Ledger;

typedef struct {
    Str root;
    bool without_project, without_home;
    bool is_exact; // The ledger is the one in `root`, not the nearest up to the git root
} LedgerScope;

Ledger ledger_load(const Context *context, LedgerScope scope);
// Adds the acks, but not the settings, of the ledger in another folder.
void ledger_add_acks(Arena *arena, Ledger *ledger, Str folder);
bool has_ledger(const Context *context, Str folder);
// Adds the acks of one file's text, and its settings if asked.
void ledger_parse(Arena *arena, Ledger *ledger, Str file, Str text, bool with_settings);

// Whether the text is a real day, written YYYY-MM-DD.
bool is_date(Str text);

// What `loadout init` writes.
extern const char LEDGER_TEMPLATE[];
