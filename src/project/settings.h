// The settings of loadout.toml, which the resolver, the checks and the commands all go by.
#pragma once

#include "base/map.h"
#include "model/severity.h"

// A request that a ledger wants routed, perhaps to one skill.
typedef struct {
    Str text, expected;
    Str with; // A path from the ledger's folder, which is taken as installed alone; may be empty
    Str file;
    size_t line;
} RoutingQuery;

// An entry of [checks].
typedef struct {
    Severity severity;
    Str file;
    size_t line;
} SeverityOverride;

typedef struct {
    Strs harnesses; // Ids of the agents that the project is for; with none, they are detected
    size_t catalog_tokens_max, body_tokens_warn;
    double near_duplicate, description_overlap;
    size_t generic_min_distinct_tokens;
    double routing_margin;
    VEC(RoutingQuery) queries;
    Map severities;      // SeverityOverride, by check id
    Map context_windows; // size_t, by harness id
    Strs ignore;         // Path patterns
    Str model;           // For --deep
    size_t unused_days;  // For audit --unused

    Str project;    // Fingerprints hold project paths relative to this folder
    Str typed_root; // --root as given, which drskill's fingerprints hold instead
    const struct Measurements *measured; // What a view has gathered for its checks; NULL in `scan`
} ProjectSettings;

#define DEFAULT_SETTINGS                                 \
    ((ProjectSettings){.catalog_tokens_max = 6000,       \
                       .body_tokens_warn = 20000,        \
                       .near_duplicate = 0.85,           \
                       .description_overlap = 0.6,       \
                       .generic_min_distinct_tokens = 2, \
                       .routing_margin = 0.1,            \
                       .unused_days = 90})
