// The two steps that may leave the disk, --mcp-connect and --deep, and their stored results.
#pragma once

#include "ops/pipeline.h"
#include "remote/model.h"

typedef struct {
    Model *model; // NULL without --deep
    size_t most_calls;
} Deep;

// Fails before anything is scanned if --deep cannot work. A bad --max-calls exits with
// `usage_code`.
bool prepare_deep(const Context *context, const Request *request, int usage_code, Deep *deep,
                  Result *result);
// Gives servers their tools: asked for now under --mcp-connect, and otherwise as stored.
// `ledgers` has one for each part of the loadout, or just one.
void add_tools(const Request *request, const Ledger *const *ledgers, Result *result);
// Judges the overlaps under --deep, applies the stored verdicts, and numbers the findings.
void finish_report(const Deep *deep, Result *result);
