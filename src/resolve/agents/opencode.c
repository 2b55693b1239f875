#include "resolve/agents/agents.h"
#include "resolve/resolver.h"

static const Value *variable_json(Resolver *r, const char *name)
{
    return config_parse(r->arena, context_variable(r->context, str(name)), SYNTAX_JSONC).root;
}

// Two variables hold settings of their own, stronger than any file.
static void add_inline_settings(Resolver *r, const Source *source)
{
    if (source != r->harness->sources)
        return;
    Value *permission = value_map(r->arena);
    if (variable_json(r, "OPENCODE_PERMISSION"))
        value_put(r->arena, permission, "permission", variable_json(r, "OPENCODE_PERMISSION"));
    PUSH(r->arena, r->layers,
         (Setting){variable_json(r, "OPENCODE_CONFIG_CONTENT"), S("OPENCODE_CONFIG_CONTENT"),
                   LEVEL_USER});
    PUSH(r->arena, r->layers, (Setting){permission, S("OPENCODE_PERMISSION"), LEVEL_USER});
}

static const Value *merged_setting(Resolver *r, const char *key, Str *file)
{
    const Value *merged = NULL;
    Settings found = find_settings(r, key, S(""));
    FOR_EACH (one, found) {
        merged = value_merge(r->arena, merged, one.value);
        *file = one.file;
    }
    return merged;
}

// A rule is an action, or a map from patterns to rules. The last match decides.
static Str action_for(const Value *rule, Str subject, Str then_subject, Str action)
{
    if (value_is(rule, VALUE_STRING))
        return rule->text;
    FOR_EACH (member, value_members(rule))
        if (name_matches(member.key, subject))
            action = action_for(member.value, then_subject, S(""), action);
    return action;
}

static void judge(Resolver *r, Item *item)
{
    if (item->kind != ITEM_SKILL)
        return;
    Setting tool = find_setting(r, "tools.skill", S(""));
    Str file = tool.file;
    Str action = value_is_false(tool.value) ? S("deny") : S("allow");
    action = action_for(merged_setting(r, "permission", &file), S("skill"), item->name, action);
    action = action_for(merged_setting(r, "agent.build.permission", &file), S("skill"), item->name,
                        action);
    if (str_is(action, "deny"))
        item_turn_off(r, item, STATE_HIDDEN, S("permission.skill"), file);
}

const Quirks OPENCODE_QUIRKS = {.before_source = add_inline_settings, .judge = judge};
