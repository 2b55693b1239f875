// The answer of `list`, which `scan --detailed` gives too.
#pragma once

#include "ops/operation.h"

typedef struct ListResult {
    const Loadout *loadout;
    bool with_tokens;
    bool with_empty; // Agents that load nothing
} ListResult;

const ListResult *list_of(const Loadout *loadout, const Request *request);
