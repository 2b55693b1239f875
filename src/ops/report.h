// A loadout's findings after the project's decisions have been applied. Every command that gives a
// verdict takes it from here.
#pragma once

#include "check/changes.h"
#include "check/fixable.h"
#include "model/grant.h"
#include "ops/result.h"
#include "state/seen.h"
#include "state/verdicts.h"
#include "usage/usage.h"

typedef struct {
    const Harness *harness;
    Delta tokens;
} BillChange;

// The work tree against a revision.
typedef struct {
    Str name, commit; // Empty if nothing was compared
    Changes changes;
    GrantChanges grants; // Those that widen
    VEC(BillChange) bills;
    size_t old_findings, gone_findings;
} Comparison;

typedef struct Report {
    const Loadout *loadout;
    Findings active; // In report order
    Findings acked;
    Findings switched_off, ignored; // Hidden by [checks], and by [scan] ignore
    bool is_partial;                // It is about one harness only
    bool is_whole;                  // The text has every finding in full
    bool is_for_log;                // The text need not fit a screen
    Seen seen;
    const struct Linted *linted; // What `lint` was given; NULL for any other report

    // Each only when it is asked for:
    Comparison base;
    Str model_error;
    VerdictTally left_for_model;
    const UseCounts *use_counts;
    const struct ListResult *tables;
} Report;

// Applies the acks, [checks] and [scan] ignore of the loadout's project, and numbers the findings.
Report *report_findings(const Loadout *loadout, Findings findings);
// Its steps, for a report of several parts. The first marks the acks that approve something as it
// is now, and so are not about its namesakes.
void report_match_approvals(const Loadout *loadout, Findings findings);
void report_add(Report *report, const Loadout *loadout, Findings findings);
// Whether they are shown or not.
Findings report_unacked(const Report *report);
Severity worst_severity(Findings findings);

// Sets each active finding's `is_new`.
void report_mark_new(Report *report);
// Records that the first `shown` active findings have been seen, and forgets those that are gone.
void report_remember_shown(const Report *report, size_t shown);

// lint.c

// Its --type and its paths as a command line has them, each after a space.
Str lint_arguments(const Report *report);
// The report of the same paths after some edits, wherever those move them.
const Report *lint_edited(const Report *report, Edits edits);

// finding_ids.c

// Gives them their short ids, and puts them in report order.
void number_findings(Findings findings);
// What follows "sha256:". An id is its first few.
Str fingerprint_digits(Str fingerprint);
bool is_finding_id(Str ref);
void sort_for_report(Findings findings);
// Adds the findings that a REF stands for: a check id, or a prefix of one fingerprint.
bool select_findings(Arena *arena, Findings among, Str ref, Findings *selected, Result *result);
