// The details of what the check in phrases.c finds.
#pragma once

#include "check/finding.h"

// The `detail` of a shared-trigger-phrase: skills, and the phrases that just those have in common.
typedef struct {
    Items holders;
    Strs phrases;
    AgentSet agents;
} SharedPhrases;
