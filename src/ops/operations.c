#include "ops/operation.h"

#define ADDRESS_OF(operation) &operation,

// clang-format off
const Operation *const OPERATIONS[] = {
    &SCAN_OPERATION, &LINT_OPERATION, &INSTRUCTIONS_OPERATION, &CATALOG_OPERATION, &CHECKS_OPERATION,
    &LIST_OPERATION, &WHY_OPERATION, &CONTEXT_OPERATION, &EXPLAIN_OPERATION, &AUDIT_OPERATION,
    &INSIGHTS_OPERATION, &PREVIEW_OPERATION,
    &SHOW_OPERATION, &ACK_OPERATION, &REVIEW_OPERATION,
    MANAGE_OPERATIONS(ADDRESS_OF) &SUGGEST_OPERATION,
    &INIT_OPERATION, &DETECT_OPERATION, &MATRIX_OPERATION, &CACHE_OPERATION,
    NULL,
};
// clang-format on

Result run_operation(const Operation *operation, const Context *context, const Request *request)
{
    Result result = operation->run(context, request);
    if (result.error.len && operation->error_code)
        result.exit_code = operation->error_code;
    if (result.document && result.degraded.len)
        value_put_text(context->arena, (Value *)result.document, "loadout_degraded",
                       fmt(context->arena, "loadout degraded ({}): {}", result.degraded.len,
                           result.degraded.at[0]));
    return result;
}
