// Settings files that an agent discards or does not read, and settings that do nothing.
#include "check/checker.h"

const Check SETTINGS_CHECKS[] = {
    {0},
};
