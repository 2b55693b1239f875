// OpenCode's special cases: settings that are held in variables, and the permissions that hide a
// skill from the model.
#include "resolve/agents/agents.h"
#include "resolve/patterns.h"
#include "resolve/resolver.h"

// With a `key`, the variable holds only the value of that key.
static void add_variable_settings(Resolver *r, Str variable, const char *key)
{
    Str text = context_variable(r->context, variable);
    const Value *value = text.len ? config_parse(r->arena, text, SYNTAX_JSONC).root : NULL;
    if (!value)
        return;
    if (key) {
        Value *wrapper = value_map(r->arena);
        value_put(r->arena, wrapper, key, value);
        value = wrapper;
    }
    PUSH(r->arena, r->layers, (Setting){.value = value, .file = variable, .level = LEVEL_USER});
}

// Two variables hold settings of their own, stronger than any file.
static void add_inline_settings(Resolver *r, const Source *source)
{
    if (source != r->harness->sources)
        return;
    add_variable_settings(r, S("OPENCODE_CONFIG_CONTENT"), NULL);
    add_variable_settings(r, S("OPENCODE_PERMISSION"), "permission");
}

// The rules for skills, in order. The last that matches a name decides.
typedef struct {
    PatternList patterns;
    Settings actions; // One for each pattern
} SkillPermissions;

static void add_rule(Resolver *r, SkillPermissions *permissions, Str pattern, Setting action)
{
    if (!value_is(action.value, VALUE_STRING))
        return;
    patterns_add(r->arena, &permissions->patterns, pattern);
    PUSH(r->arena, permissions->actions, action);
}

// The merged rule's value, with the strongest file that states it. `tool` and `name` may be empty.
static Setting stated_in(Resolver *r, Settings found, const Value *action, Str tool, Str name)
{
    Setting stated = {.value = action};
    FOR_EACH (one, found) {
        const Value *for_tool = setting_member(r, one.value, tool);
        if (one.value == action || for_tool == action ||
            setting_member(r, for_tool, name) == action)
            stated.file = one.file;
    }
    return stated;
}

static void add_rules(Resolver *r, SkillPermissions *permissions, const char *key)
{
    const Value *merged = NULL;
    Settings found = find_settings(r, key, S(""));
    FOR_EACH (one, found)
        merged = value_merge(r->arena, merged, one.value);
    add_rule(r, permissions, S("*"), stated_in(r, found, merged, S(""), S("")));
    FOR_EACH (tool, value_members(merged)) {
        if (!name_matches(tool.key, S("skill")))
            continue;
        add_rule(r, permissions, S("*"), stated_in(r, found, tool.value, tool.key, S("")));
        FOR_EACH (rule, value_members(tool.value))
            add_rule(r, permissions, rule.key, stated_in(r, found, rule.value, tool.key, rule.key));
    }
}

static void *index_permissions(Resolver *r, const void *agent)
{
    (void)agent;
    SkillPermissions *permissions = NEW(r->arena, SkillPermissions);
    Setting tool = find_setting(r, "tools.skill", S(""));
    if (value_is_false(tool.value))
        add_rule(r, permissions, S("*"),
                 (Setting){.value = value_string(r->arena, S("deny")), .file = tool.file});
    add_rules(r, permissions, "permission");
    add_rules(r, permissions, "agent.build.permission");
    return permissions;
}

static void judge(Resolver *r, Item *item)
{
    if (item->kind != ITEM_SKILL)
        return;
    const SkillPermissions *permissions = cached_index(r, r->agent, index_permissions);
    size_t position = patterns_last_match(&permissions->patterns, name_matches, item->name);
    if (!position)
        return;
    Setting action = permissions->actions.at[position - 1];
    if (str_is(action.value->text, "deny"))
        item_turn_off(r, item, STATE_HIDDEN, S("permission.skill"), action.file);
}

const Quirks OPENCODE_QUIRKS = {.before_source = add_inline_settings, .judge = judge};
