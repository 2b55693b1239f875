// `--deep`: has a model judge each pair of overlapping descriptions, and propose a rewrite where
// one would help. It is sent their names and descriptions, and nothing else.
#pragma once

#include "check/routing.h"
#include "remote/model.h"
#include "state/verdicts.h"

// Stores each result as it arrives. Returns the last error, if any call failed.
Str judge_overlaps(const Context *context, Model *model, Findings active, size_t most_calls);

typedef struct {
    Str choice, runner_up; // Empty for none
    Str rationale;
    Error error;
} Opinion;

// For `explain --deep`. It sends the request, and the first 50 candidates that are offered.
Opinion ask_where_it_goes(const Context *context, Model *model, Str request, Routes candidates);
