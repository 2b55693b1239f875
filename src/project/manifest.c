#include "project/manifest.h"

#include "project/fields.h"

static Error check_table(Arena *arena, const Value *table, Str name, const char *keys)
{
    if (table && table->kind != VALUE_MAP)
        return (Error){fmt(arena, "'{}' must be a table", name), table->line};
    return keys ? check_keys(arena, table, keys) : (Error){0};
}

static Error read_text(Arena *arena, const Value *table, const char *key, Str *text)
{
    const Value *value = value_get(table, key);
    *text = value_text(value);
    if (value && value->kind != VALUE_STRING)
        return (Error){fmt(arena, "'{}' must be a string", key), value->line};
    return (Error){0};
}

static Error read_strategy(const Value *table, Str *strategy)
{
    const Value *value = value_get(table, "strategy");
    *strategy = value_text(value);
    if (value && !str_in(*strategy, "copy symlink"))
        return (Error){S("'strategy' must be \"copy\" or \"symlink\""), value->line};
    return (Error){0};
}

static Error read_entry(Arena *arena, Member member, Declared *entry)
{
    entry->name = member.key;
    if (!is_safe_name(member.key))
        return (Error){fmt(arena, "'{}' cannot be a skill's name", member.key), member.line};
    Error error = check_table(arena, member.value, member.key, "source ref harnesses strategy");
    TRY(error, read_text(arena, member.value, "source", &entry->source));
    TRY(error, read_text(arena, member.value, "ref", &entry->ref));
    TRY(error, read_strategy(member.value, &entry->strategy));
    TRY(error, read_harness_list(arena, member.value, "harnesses", &entry->harnesses));
    if (!failed(error) && !entry->source.len)
        return (Error){fmt(arena, "the skill '{}' needs a 'source'", member.key), member.line};
    return error;
}

Error manifest_read(Arena *arena, const Value *root, SkillManifest *manifest)
{
    const Value *install = value_get(root, "install");
    const Value *skills = value_get(root, "skills");
    *manifest = (SkillManifest){.is_present = install || skills, .limit = DEFAULT_RISK_LIMIT};
    Error error = {0};
    TRY(error, check_table(arena, install, S("install"),
                           "harnesses strategy block_severity max_risk_score"));
    TRY(error, read_harness_list(arena, install, "harnesses", &manifest->harnesses));
    TRY(error, read_strategy(install, &manifest->strategy));
    TRY(error, risk_limit_read(install, &manifest->limit));
    TRY(error, check_table(arena, skills, S("skills"), NULL));
    Members entries = value_sorted_members(arena, skills);
    FOR_EACH (member, entries)
        TRY(error,
            read_entry(arena, member, OBTAIN(arena, &manifest->skills, member.key, Declared)));
    return error;
}
