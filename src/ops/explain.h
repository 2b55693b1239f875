// The result of `explain`.
#pragma once

#include "check/routing.h"
#include "remote/judge.h"

typedef struct {
    Route route;
    Strs warnings; // A sentence for each agent that would not be sent its whole description
} Match;

typedef VEC(Match) Matches;

typedef struct ExplainResult {
    Str query;
    Matches offered;  // Best first
    Matches withheld; // They match, but no agent lets the model choose them
    bool is_contested;
    Strs unmatched_words;
    Str model; // The one that gave `opinion`; empty if none did
    Opinion opinion;
} ExplainResult;
