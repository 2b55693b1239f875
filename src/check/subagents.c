// Subagents that are dropped, or that get other tools than their author wrote.
#include "check/checker.h"

const Check SUBAGENT_CHECKS[] = {
    {0},
};
