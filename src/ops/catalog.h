// The result of `catalog`.
#pragma once

#include "ops/pipeline.h"
#include "resolve/catalog.h"

// In the order in which they are listed.
typedef enum {
    CATALOG_SHARED_PHRASE,
    CATALOG_OVER_BUDGET,
    CATALOG_NEVER_INVOKED,
    CATALOG_MALFORMED,
    CATALOG_NAME_MISMATCH,
} CatalogFault;

// A finding as a catalogue lists it: once for each phrase, or for each file.
typedef struct {
    CatalogFault fault;
    const Finding *finding;
    Strs skills; // Their ids
    Str path;    // Of the one file that it is about, if any
    Str detail;
} CatalogFinding;

typedef struct {
    Strs paths;
    size_t bytes; // Of their descriptions
} OmittedFiles;

typedef struct CatalogResult {
    Report *report;
    Str root; // As given
    size_t skill_count, bytes;
    VEC(CatalogFinding) findings; // Those that the ledger does not hide
    OmittedFiles omitted[OMISSION_COUNT];
} CatalogResult;

// The findings of `catalog ROOT` alone, for `ack` and `show`. NULL after an error.
Report *examine_catalog(const Context *context, const Request *request, Str root, Result *result);
