// Takes a permission rule apart. Brackets inside its own are literal.
#include "model/permission.h"

PermissionRule permission_rule_parse(Str text)
{
    if (!str_has(text, "("))
        return (PermissionRule){.form = RULE_WHOLE_TOOL, .tool = text};
    PermissionRule rule = {.form = RULE_SCOPED, .scope = text};
    rule.tool = str_cut(&rule.scope, '(');
    if (!str_eat_end(&rule.scope, ")"))
        rule.form = RULE_UNCLOSED;
    else if (str_is(rule.scope, "*"))
        rule.form = RULE_WHOLE_TOOL;
    return rule;
}

Str permission_rule_text(Arena *arena, PermissionRule rule)
{
    if (rule.form == RULE_WHOLE_TOOL)
        return rule.tool;
    return fmt(arena, "{}({})", rule.tool, rule.scope);
}
