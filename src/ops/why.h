// The answer of `why`: what each agent makes of one name or path.
#pragma once

#include "model/loadout.h"

typedef struct {
    const Agent *agent;
    Items copies;
    Status absence; // Why it has none
} Answer;

typedef struct WhyResult {
    const Loadout *loadout;
    Str query;
    VEC(Answer) answers;
} WhyResult;
