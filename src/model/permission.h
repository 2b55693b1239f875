// One rule of permissions.allow, ask or deny: "Tool" or "Tool(what)".
#pragma once

#include "base/buf.h"

typedef enum {
    RULE_WHOLE_TOOL, // "Tool", or "Tool(*)"
    RULE_SCOPED,
    RULE_UNCLOSED, // It has a bracket, but does not end with the closing one
} RuleForm;

typedef struct {
    RuleForm form;
    Str tool;  // As written, with any blanks
    Str scope; // What the brackets hold
} PermissionRule;

PermissionRule permission_rule_parse(Str text);
Str permission_rule_text(Arena *arena, PermissionRule rule);
// Whether `wide` is sure to match all that `narrow` does.
bool permission_rule_covers(Str wide, Str narrow);
