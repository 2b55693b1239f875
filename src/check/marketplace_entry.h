// The entries of a Claude Code marketplace, for the checks that go through them.
#pragma once

#include "check/manifest.h"

typedef enum { ENTRY_GIT, ENTRY_NPM, ENTRY_ARCHIVE, ENTRY_COMMAND } EntrySourceKind;

// A value of "source" in an entry's source object.
typedef struct {
    const char *name;
    EntrySourceKind kind;
    const Field *fields;
} EntrySourceType;

typedef struct {
    Checker *c;
    const Manifest *manifest;
    const Value *value, *source;
    size_t index;
    Str label;                   // As messages and fingerprints name it
    const EntrySourceType *type; // NULL for a path, and for an unknown type
    Str folder;                  // If it is local
} MarketplaceEntry;

bool is_pinned_commit(Str text);
void marketplace_each_entry(Checker *c, const Manifest *manifest,
                            void judge(const MarketplaceEntry *));

// As manifest_report(), but names the entry in the message. In the fingerprint, the reason is
// followed by the entry's label, and then by `detail` if that is given.
void entry_report(const MarketplaceEntry *e, const Str *detail, ManifestFault fault);
#define ENTRY_REPORT(e, ...) entry_report(e, NULL, (ManifestFault){__VA_ARGS__})
#define ENTRY_REPORT_ON(e, detail, ...) entry_report(e, &(detail), (ManifestFault){__VA_ARGS__})
