#include "ops/operation.h"

const Operation *const OPERATIONS[] = {
    &SCAN_OPERATION,   &LIST_OPERATION, &WHY_OPERATION, &SHOW_OPERATION,
    &CHECKS_OPERATION, &INIT_OPERATION, NULL,
};
