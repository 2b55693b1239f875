// Judging one permission rule, of a settings file or of a skill.
#pragma once

#include "model/permission.h"
#include "resolve/resolver.h"

// A rule under review. Each step names the first flaw that it finds, and mends what it can.
typedef struct {
    Resolver *r;
    const PermissionRules *rules;
    bool allows;
    PermissionRule rule;
    Str flaw;   // A clause that follows the rule's key
    Str advice; // If the rule could not be mended
    bool is_guess, may_be_meant, names_version;
} Review;

// Fills in all that follows `allows`. Without a `flaw`, the rule is sound.
void review_permission_rule(Review *v, Str text);
// As it was mended, but without a command, which may hold a credential.
Str reviewed_rule_for_people(const Review *v);

// Once the settings are read: whether commands are denied only for a tool that the agent lacks.
void judge_shell_rules(Resolver *r);
