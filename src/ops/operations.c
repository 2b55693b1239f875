#include "ops/operation.h"

// clang-format off
const Operation *const OPERATIONS[] = {
    &SCAN_OPERATION, &LINT_OPERATION, &INSTRUCTIONS_OPERATION, &CATALOG_OPERATION, &CHECKS_OPERATION,
    &LIST_OPERATION, &WHY_OPERATION, &CONTEXT_OPERATION, &EXPLAIN_OPERATION, &AUDIT_OPERATION,
    &INSIGHTS_OPERATION, &PREVIEW_OPERATION,
    &SHOW_OPERATION, &ACK_OPERATION, &REVIEW_OPERATION,
    &INSPECT_OPERATION, &ADD_OPERATION, &INSTALL_OPERATION, &SYNC_OPERATION, &REMOVE_OPERATION,
    &STATUS_OPERATION, &DIFF_OPERATION, &EXPORT_OPERATION, &IMPORT_OPERATION, &LOG_OPERATION,
    &SELF_SKILL_OPERATION, &SUGGEST_OPERATION,
    &INIT_OPERATION, &MCP_OPERATION, &DETECT_OPERATION, &MATRIX_OPERATION, &CACHE_OPERATION,
    NULL,
};
// clang-format on

Result run_operation(const Operation *operation, const Context *context, const Request *request)
{
    Result result = operation->run(context, request);
    if (result.error.len && operation->error_code)
        result.exit_code = operation->error_code;
    return result;
}

void note_degradation(Arena *arena, const Result *result, Value *document)
{
    if (result->degraded.len)
        value_put_text(
            arena, document, "loadout_degraded",
            fmt(arena, "loadout degraded ({}): {}", result->degraded.len, result->degraded.at[0]));
}
