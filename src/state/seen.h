// Which findings this user has been shown, so that a report can mark the new ones. It is a
// convenience: an unreadable file counts as empty, and a failed write is silent.
#pragma once

#include "base/map.h"
#include "check/finding.h"

typedef struct {
    Str file;  // Empty without a home folder
    Map dates; // The day first shown, as a Value, by fingerprint
} Seen;

Seen seen_load(const Loadout *loadout);
// Replaces the record with `shown`, keeping the dates that it has.
void seen_save(const Context *context, const Seen *seen, Findings shown);
