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
    Strs actions; // One for each pattern
    Str file;     // The strongest that has a say
} SkillPermissions;

static void add_rule(Resolver *r, SkillPermissions *permissions, Str pattern, const Value *action)
{
    if (!value_is(action, VALUE_STRING))
        return;
    patterns_add(r->arena, &permissions->patterns, pattern);
    PUSH(r->arena, permissions->actions, action->text);
}

// The setting is an action, or a map by tool of either an action or a map by name.
static void add_rules(Resolver *r, SkillPermissions *permissions, const char *key)
{
    const Value *merged = NULL;
    Settings found = find_settings(r, key, S(""));
    FOR_EACH (one, found) {
        merged = value_merge(r->arena, merged, one.value);
        permissions->file = one.file;
    }
    add_rule(r, permissions, S("*"), merged);
    FOR_EACH (tool, value_members(merged)) {
        if (!name_matches(tool.key, S("skill")))
            continue;
        add_rule(r, permissions, S("*"), tool.value);
        FOR_EACH (rule, value_members(tool.value))
            add_rule(r, permissions, rule.key, rule.value);
    }
}

static void *index_permissions(Resolver *r, const void *agent)
{
    (void)agent;
    SkillPermissions *permissions = NEW(r->arena, SkillPermissions);
    Setting tool = find_setting(r, "tools.skill", S(""));
    permissions->file = tool.file;
    if (value_is_false(tool.value))
        add_rule(r, permissions, S("*"), value_string(r->arena, S("deny")));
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
    if (position && str_is(permissions->actions.at[position - 1], "deny"))
        item_turn_off(r, item, STATE_HIDDEN, S("permission.skill"), permissions->file);
}

const Quirks OPENCODE_QUIRKS = {.before_source = add_inline_settings, .judge = judge};
