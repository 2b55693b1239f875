// Hooks that are dropped, can never fire, or fail open.
#include "check/checker.h"

const Check HOOK_CHECKS[] = {
    {0},
};
