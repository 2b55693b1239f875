// What an operation returns, for a front to render: an outcome, and a pointer to the operation's
// own typed answer. Each answer's struct is in the header of its operation.
#pragma once

#include "check/check.h"
#include "resolve/bill.h"
#include "usage/usage.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_WARNINGS = 2 };

typedef enum {
    RESULT_LINES,
    RESULT_REPORT,
    RESULT_FINDINGS,
    RESULT_LIST,
    RESULT_SERVERS,
    RESULT_GRANTS,
    RESULT_WHY,
    RESULT_CHECKS,
    RESULT_RECORDED,
    RESULT_ACKS,
    RESULT_AUDIT,
    RESULT_UNUSED,
    RESULT_CONTEXT,
    RESULT_EXPLAIN,
    RESULT_CATALOG,
    RESULT_DETECT,
    RESULT_MATRIX,
    RESULT_INSIGHTS,
    RESULT_PREVIEW,
    RESULT_INSTRUCTIONS,
    RESULT_SUGGEST,
    RESULT_INSTALL,
    RESULT_UPDATE,
    RESULT_EXPORT,
    RESULT_STATUS,
    RESULT_DIAGNOSE,
    RESULT_DIFF,
    RESULT_INSPECT,
    RESULT_ASSESS,
    RESULT_LOG,
    RESULT_CHANGE,
    RESULT_REVIEW,       // The front carries it on, finding by finding
    RESULT_SERVE,        // The front carries it on, message by message
    RESULT_SERVE_EDITOR, // Likewise
} ResultKind;

// What the operator of `loadout mcp` has allowed. No tool's argument can change it.
typedef struct {
    Str workspace; // Real
    bool writes, user_scope, remote;
} Permissions;

typedef struct {
    ResultKind kind;
    int exit_code;
    Str error;
    Strs notices;  // For stderr
    Strs degraded; // Why the answer may be incomplete
    enum { TRAIL_UNTOUCHED, TRAIL_WRITTEN, TRAIL_FAILED } trail;
    bool is_verbose;
    // By `kind`. It is set only if there is something to show, which may be so despite an error.
    union {
        const void *answer;
        const Strs *lines;
        struct Report *report; // Also for RESULT_FINDINGS, RESULT_ACKS and RESULT_REVIEW
        const struct ListResult *list;
        const struct GrantsResult *grants;
        const struct WhyResult *why;
        const Checks *checks;
        const struct AckResult *ack;
        const struct AuditResult *usage;
        const struct ContextResult *context;
        const struct ExplainResult *explain;
        const struct CatalogResult *catalog;
        const struct DetectResult *detect;
        const struct MatrixResult *matrix;
        const struct InsightsResult *insights;
        const struct PreviewResult *preview;
        const struct InstructionsResult *instructions;
        const struct SuggestResult *suggest;
        const struct InstallResult *install;
        struct UpdateResult *update;
        const struct ExportResult *export;
        const struct StatusResult *status;
        const struct DiagnoseResult *diagnose;
        const struct DiffResult *diff;
        const struct InspectResult *inspect;
        const struct AssessResult *assess;
        const struct LogResult *log;
        struct ChangeResult *change;
        const Permissions *permissions;
    };
} Result;

// Sets the error, and returns false.
bool fail_with(Result *result, int exit_code, Str error);
// For RESULT_LINES.
void result_add_line(Arena *arena, Result *result, Str line);
