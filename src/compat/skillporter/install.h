// The documents of Skillporter's installer, which are also what the matching commands print under
// --json. Each starts with "operation", the tool's name. None quotes a flagged line, since a model
// reads them and must not be handed the attack.
#pragma once

#include "format/object.h"
#include "ops/diff.h"
#include "ops/export.h"
#include "ops/inspect.h"
#include "ops/install_result.h"
#include "ops/log.h"
#include "ops/status.h"

Value *skillporter_install(Arena *arena, const InstallResult *result);
Value *skillporter_export(Arena *arena, const ExportResult *result);
Value *skillporter_diff(Arena *arena, const DiffResult *result);
Value *skillporter_log(Arena *arena, const LogResult *result);
Value *skillporter_inspect(Arena *arena, const InspectResult *result);
Value *skillporter_assess(Arena *arena, const AssessResult *result);
Value *skillporter_status(Arena *arena, const StatusResult *result);
// Without its "checks".
Value *skillporter_diagnose(Arena *arena, const StatusResult *result);

// Adds one of the gate's findings to a list.
Object skillporter_add_risk(Arena *arena, Value *list, const RiskFinding *finding);
