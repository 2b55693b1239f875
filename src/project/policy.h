// The one reader of loadout.policy.yaml, which says what a project never lets in, whatever the
// flags.
#pragma once

#include "base/overlay.h"
#include "project/risk.h"

#define POLICY_NAMES "loadout.policy.yaml loadout.policy.yml skillporter.policy.yaml"

typedef struct {
    Str file;
    Error error; // Why it cannot be used
    RiskLimit limit;
    Strs approved_sources, restricted_sources, allowed_harnesses, banned_capabilities;
    bool requires_pinned_refs, requires_declared_capabilities;
} SecurityPolicy;

// All must pass.
typedef VEC(SecurityPolicy) SecurityPolicies;

// Adds those that lie in one folder.
void policies_add(Arena *arena, const Overlay *overlay, Str folder, SecurityPolicies *policies);
