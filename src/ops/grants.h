// What a project or a plugin can make an agent do, in the order in which a reviewer reads it.
#pragma once

#include "model/grant.h"
#include "ops/report.h"

typedef enum {
    GROUP_DANGEROUS, // A check warns of it
    GROUP_RUNS,
    GROUP_SENDS,
    GROUP_ALLOWS,
    GROUP_RESTRICTS,
    GROUP_COUNT,
} GrantGroup;

typedef enum {
    APPROVAL_NOT_ASKED, // No finding asks for one
    APPROVAL_MISSING,
    APPROVAL_OUTGROWN, // It is new or wider since its file was approved
    APPROVAL_GIVEN,
} ApprovalState;

typedef struct {
    const Grant *grant;
    GrantGroup group;
    ApprovalState approval;
    Findings warnings; // And errors, whether or not they are acknowledged
} GrantRow;

typedef struct GrantsResult {
    const Report *report; // NULL for a plugin that is not installed
    VEC(GrantRow) rows;   // By group
    Findings to_approve;  // The findings whose ack would approve the rest
} GrantsResult;

const GrantsResult *grants_of_report(const Report *report);
// With no ledger, so that nothing is said of approvals.
const GrantsResult *grants_of_findings(const Loadout *loadout, Findings findings);
