// The installer's arguments, and its rows in the operations table.
#pragma once

#include "base/str.h"

typedef struct {
    Strs harnesses, skills;
    Str scope, ref, strategy, prefer, max_risk_score, limit;
    bool force, accept_risk, dry_run, managed_only;
} ManageRequest;

// clang-format off
#define MANAGE_OPERATIONS(EACH) \
    EACH(INSPECT_OPERATION) EACH(ADD_OPERATION) EACH(INSTALL_OPERATION) EACH(SYNC_OPERATION) \
    EACH(REMOVE_OPERATION) EACH(STATUS_OPERATION) EACH(DIFF_OPERATION) EACH(EXPORT_OPERATION) \
    EACH(IMPORT_OPERATION) EACH(LOG_OPERATION) EACH(SELF_SKILL_OPERATION)
// clang-format on
