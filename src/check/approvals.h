// Grants are approved a scope at a time: all of a project's, a plugin's, or one personal file's.
#pragma once

#include "check/check.h"
#include "model/grant.h"

#define APPROVAL_CHECK "hook-unreviewed"
#define OUTDATED_CHECK "approval-outdated"
#define PROJECT_SCOPE "."

typedef struct GrantScope {
    Str name; // PROJECT_SCOPE, a plugin's id, or a file
    Grants grants;
    Findings earlier; // What 0.1.0 and drskill reported: the commands of each file's hooks
    bool is_idle;     // It only holds the agent back, so there is nothing to ask about

    // Set when it is compared with what was approved:
    GrantChanges widenings;
    bool is_approved, has_changed;
    bool is_outgrown; // It is wider than the latest approval, whatever older acks say
} GrantScope;

// Empty if no approval covers the grant.
Str grant_scope_name(const Loadout *loadout, const Grant *grant);
Str grants_fingerprint(Arena *arena, Str scope_name, Grants grants);
bool ack_approves_grants(const Ack *ack);
// A finding for every scope, even an idle one. The project's is the first.
Findings approval_findings(const Loadout *loadout);
// Replaces the finding's evidence with what has widened, in words and as a diff.
void cite_widenings(const Loadout *loadout, Finding *finding, GrantChanges changes);
// Adds the agents that take the grant, of those that are in the loadout.
void finding_add_grant(const Loadout *loadout, Finding *finding, const Grant *grant);

// approvals_earlier.c

Findings earlier_hook_findings(Checker *c);
