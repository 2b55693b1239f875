// Links, paths and package scripts that instructions name, and that do not exist.
#include "check/checker.h"

const Check REFERENCE_CHECKS[] = {
    {0},
};
