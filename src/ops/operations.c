#include "ops/operation.h"

#define ADDRESS_OF(operation) &operation,

// clang-format off
const Operation *const OPERATIONS[] = {
    &SCAN_OPERATION, &LINT_OPERATION, &CHECKS_OPERATION,
    &LIST_OPERATION, &WHY_OPERATION, &AUDIT_OPERATION,
    &SHOW_OPERATION, &ACK_OPERATION, &REVIEW_OPERATION,
    MANAGE_OPERATIONS(ADDRESS_OF)
    &INIT_OPERATION, &CACHE_OPERATION,
    NULL,
};
// clang-format on
