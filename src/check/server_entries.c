// Server entries that are not in their agent's dialect.
#include "check/checker.h"

const Check SERVER_ENTRY_CHECKS[] = {
    {0},
};
