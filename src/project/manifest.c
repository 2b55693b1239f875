// Reads [install] and [skills] strictly, and changes entries of [skills] in place.
#include "project/manifest.h"

#include "format/editor.h"
#include "format/json.h"
#include "project/fields.h"

static Error read_text(Arena *arena, const Value *table, const char *key, Str *text)
{
    const Value *value;
    Error error = read_field(arena, table, key, VALUE_STRING, &value);
    *text = value_text(value);
    return error;
}

static Error read_strategy(const Value *table, Strategy *strategy)
{
    const Value *value = value_get(table, "strategy");
    *strategy = strategy_parse(value_text(value));
    if (value && *strategy == STRATEGY_UNSET)
        return (Error){.cause = S("'strategy' must be \"copy\" or \"symlink\""),
                       .line = value->line};
    return (Error){0};
}

static Error read_entry(Arena *arena, Member member, Declared *entry)
{
    entry->name = member.key;
    entry->line = member.line;
    if (!is_safe_name(member.key))
        return error_on_line(arena, member.line, "'{}' cannot be a skill's name", member.key);
    if (member.value->kind != VALUE_MAP)
        return error_on_line(arena, member.value->line, "'{}' must be a table", member.key);
    Error error = check_keys(arena, member.value, "source ref harnesses strategy");
    TRY(error, read_text(arena, member.value, "source", &entry->source));
    TRY(error, read_text(arena, member.value, "ref", &entry->ref));
    TRY(error, read_strategy(member.value, &entry->strategy));
    TRY(error, read_harness_list(arena, member.value, "harnesses", &entry->harnesses));
    if (!failed(error) && !entry->source.len)
        return error_on_line(arena, member.line, "the skill '{}' needs a 'source'", member.key);
    return error;
}

Error manifest_read(Arena *arena, const Value *root, SkillManifest *manifest)
{
    const Value *install = value_get(root, "install");
    const Value *skills = value_get(root, "skills");
    *manifest = (SkillManifest){.is_present = install || skills, .limit = DEFAULT_RISK_LIMIT};
    Error error = read_field(arena, root, "install", VALUE_MAP, &install);
    TRY(error, check_keys(arena, install, "harnesses strategy block_severity max_risk_score"));
    TRY(error, read_harness_list(arena, install, "harnesses", &manifest->harnesses));
    TRY(error, read_strategy(install, &manifest->strategy));
    TRY(error, risk_limit_read(install, &manifest->limit));
    TRY(error, read_field(arena, root, "skills", VALUE_MAP, &skills));
    Members entries = value_sorted_members(arena, skills);
    FOR_EACH (member, entries)
        TRY(error,
            read_entry(arena, member, OBTAIN(arena, &manifest->skills, member.key, Declared)));
    return error;
}

static const Value *entry_value(Arena *arena, Declared entry)
{
    Value *value = value_map(arena);
    value_put_text(arena, value, "source", entry.source);
    if (entry.ref.len)
        value_put_text(arena, value, "ref", entry.ref);
    if (entry.harnesses.len)
        value_put(arena, value, "harnesses", value_strings(arena, entry.harnesses));
    if (entry.strategy != STRATEGY_UNSET)
        value_put_text(arena, value, "strategy", str(strategy_name(entry.strategy)));
    return value;
}

Error manifest_edit(Arena *arena, Str *text, Declarations entries)
{
    if (!entries.len)
        return (Error){0};
    Editor *editor = editor_open(arena, *text, EDITOR_TOML);
    Map written = {0};
    Members members = value_members(value_get(editor_root(editor), "skills"));
    FOR_EACH (member, members)
        *OBTAIN(arena, &written, member.key, Str) = json_text(arena, member.value, JSON_CANONICAL);
    FOR_EACH (entry, entries) {
        const Value *wanted = entry_value(arena, entry);
        const Str *old = map_get(&written, entry.name);
        if (!entry.source.len)
            editor_remove(editor, KEY_PATH("skills", entry.name));
        else if (!old || !str_eq(*old, json_text(arena, wanted, JSON_CANONICAL)))
            editor_set(editor, KEY_PATH("skills", entry.name), wanted);
    }
    return editor_apply(editor, text);
}
