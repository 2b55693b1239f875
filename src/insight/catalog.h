// The catalogue audit: what the descriptions below one folder add up to, and which of them claim
// the same phrase. The answer depends on nothing but that tree and the arguments.
#pragma once

#include "base/context.h"
#include "base/map.h"
#include "format/value.h"

typedef struct {
    Str root; // As given
    Str folder;
    Str check;            // A family of findings, or "all"
    const Value *enabled; // A list of plugin ids; NULL if all are on
    const Value *usage;   // Counts by skill id; NULL if not measured
    const Value *versions;
    bool has_budget;
    size_t budget;
} CatalogQuery;

// `degraded` gets a sentence if some folder could not be read.
Value *audit_catalog(const Context *context, const CatalogQuery *query, Strs *degraded);

// catalog_files.c

typedef enum {
    OMIT_NOT,
    OMIT_NOT_ENABLED,
    OMIT_DUPLICATE,
    OMIT_STALE,
    OMIT_UNREADABLE,
    OMIT_UNPARSED,
    OMIT_COUNT
} Omission;

typedef struct {
    Str path; // From the root
    Str real_path;
    Str id, folder;
    Str plugin, version; // "<plugin>@<marketplace>"; empty for a bare skill
    Str name, description;
    const char *fault; // Of its frontmatter
    bool is_router;
    Omission omission;
} CatalogFile;

typedef struct {
    VEC(CatalogFile) files; // In scan order
    Map versions;           // Strs, by plugin: the folders that have a skills/
    bool is_incomplete;
} CatalogTree;

CatalogTree read_catalog_tree(const Context *context, const CatalogQuery *query);
