// What an operation returns, for a front to render.
#pragma once

#include "check/changes.h"
#include "resolve/bill.h"
#include "state/ledger.h"
#include "state/seen.h"
#include "state/verdicts.h"
#include "usage/usage.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_WARNINGS = 2 };

typedef enum {
    RESULT_LINES,
    RESULT_SCAN,
    RESULT_LINT,
    RESULT_FINDINGS,
    RESULT_WHY,
    RESULT_CHECKS,
    RESULT_RECORDED,
    RESULT_ACKS,
    RESULT_MANAGED,
    RESULT_REVIEW, // The front carries it on, finding by finding
    RESULT_SERVE,  // The front carries it on, message by message
    // For these no check runs, so tools' text need not be scanned.
    RESULT_LIST,
    FIRST_UNCHECKED_RESULT = RESULT_LIST,
    RESULT_SERVERS,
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
} ResultKind;

typedef struct {
    Findings active; // In report order
    Findings acked;
    Findings switched_off, ignored; // Hidden by [checks], and by [scan] ignore
    // After --deep:
    Str model_error;
    VerdictTally left_for_model;
} Report;

typedef struct {
    const Harness *harness;
    Delta tokens;
} BillChange;

// The work tree against a revision.
typedef struct {
    Str name, commit; // Empty if nothing was compared
    Changes changes;
    VEC(BillChange) bills;
    size_t old_findings, gone_findings;
} Comparison;

// What the operator of `loadout mcp` has allowed. No tool's argument can change it.
typedef struct {
    Str workspace; // Real
    bool writes, user_scope, remote;
} Permissions;

// One agent's answer to `why`.
typedef struct {
    const Agent *agent;
    Items copies;
    Status absence; // Why it has none
} Answer;

typedef struct {
    const Finding *finding;
    Str ledger;
    bool for_machine;
} Recorded;

typedef struct {
    ResultKind kind;
    int exit_code;
    Str error;    // If set, there is nothing to render
    Strs notices; // For stderr

    const Loadout *loadout;
    bool is_partial; // It is about one harness only
    Ledger *ledger;
    Seen seen;
    Report report;
    Comparison base;
    VEC(Recorded) recorded;
    Permissions permissions;
    Audit audit;
    const UseCounts *use_counts; // NULL unless asked for
    // The whole answer of a command that is also an MCP tool. Its text view reads this too.
    const Value *document;
    enum { TRAIL_UNTOUCHED, TRAIL_WRITTEN, TRAIL_FAILED } trail;
    Strs degraded; // Why the document may be incomplete
    bool is_verbose;
    Strs lines;
    Checks checks;
    Str query;
    VEC(Answer) answers;
    bool with_tables, with_tokens, with_empty;
} Result;
