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
bool prepare_deep(const Context *context, const Request *request, const Project *project,
                  int usage_code, Deep *deep, Result *result);
typedef struct {
    bool connects;   // They are asked for now, and stored; otherwise the stored ones are used
    bool for_checks; // Their text is scanned
} ToolOptions;

void add_tools(const Loadout *loadout, ToolOptions options, Strs *notices);

// Judges the overlaps under --deep, and applies the stored verdicts.
void apply_model_verdicts(const Deep *deep, Report *report);
