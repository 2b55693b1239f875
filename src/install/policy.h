// loadout.policy.yaml: what a project never lets in, whatever the flags.
#pragma once

#include "install/assessment.h"

typedef struct {
    Str file;
    RiskLimit limit;
    Strs approved_sources, restricted_sources, allowed_harnesses, banned_capabilities;
    bool requires_pinned_refs, requires_declared_capabilities;
} SecurityPolicy;

// All must pass.
typedef VEC(SecurityPolicy) SecurityPolicies;

// The project's, and those of the folders from there up to the MCP workspace.
bool policies_read(Site *site, SecurityPolicies *policies);

// These add a sentence for each violation.
void policies_judge_origin(Site *site, SecurityPolicies policies, const Origin *origin,
                           Strs *violations);
void policies_judge_harnesses(Site *site, SecurityPolicies policies, Strs ids, Strs *violations);
void policies_judge_skill(Site *site, SecurityPolicies policies, const Assessment *assessment,
                          Strs *violations);
