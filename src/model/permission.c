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

static bool eat_text(Str *text, Str prefix)
{
    if (!prefix.len || !str_eq(str_take(*text, prefix.len), prefix))
        return false;
    *text = str_skip(*text, prefix.len);
    return true;
}

// Only a wildcard at the end is understood.
static bool scope_covers(Str wide, Str narrow)
{
    if (str_eq(wide, narrow))
        return true;
    if (str_eat_end(&wide, ":*") || str_eat_end(&wide, " *"))
        return eat_text(&narrow, wide) &&
               (!narrow.len || str_starts(narrow, " ") || str_is(narrow, ":*"));
    if (str_eat_end(&wide, "**"))
        return eat_text(&narrow, wide) && !str_has(narrow, "..");
    return str_eat_end(&wide, "*") && eat_text(&narrow, wide) && !str_has(narrow, "/") &&
           !str_has(narrow, "**");
}

// "mcp__docs" and "mcp__docs__*" stand for all of that server's tools.
static bool tool_covers(Str wide, Str narrow)
{
    str_eat_end(&wide, "__*");
    if (!eat_text(&narrow, wide))
        return false;
    return !narrow.len || (str_starts(wide, "mcp__") && str_starts(narrow, "__"));
}

bool permission_rule_covers(Str wide, Str narrow)
{
    PermissionRule outer = permission_rule_parse(wide);
    PermissionRule inner = permission_rule_parse(narrow);
    if (outer.form == RULE_UNCLOSED || inner.form == RULE_UNCLOSED ||
        !tool_covers(outer.tool, inner.tool))
        return false;
    return outer.form == RULE_WHOLE_TOOL ||
           (inner.form == RULE_SCOPED && scope_covers(outer.scope, inner.scope));
}
