// Readers for the kinds of field that the manifest and the policy share.
#include "project/fields.h"

#include "base/nearest.h"
#include "base/utf8.h"
#include "format/file_names.h"
#include "format/json.h"
#include "format/text.h"
#include "format/yaml.h"
#include "model/harness.h"

// It leaves room for a prefix within a file system's 255 bytes.
enum { LONGEST_SKILL_NAME = 200 };

Error parse_yaml_or_json(Arena *arena, Str bytes, const Value **root)
{
    // A pattern in another encoding would silently match nothing.
    size_t valid = text_wide_encoding(bytes) ? bytes.len : utf8_valid_prefix(bytes);
    if (valid < bytes.len)
        return error_on_line(arena, text_line_at(bytes, valid), "it is not valid UTF-8");
    Str text = text_decode(arena, bytes);
    // YAML is all but a superset of JSON: it does not take tabs for indentation.
    const Value *json = str_starts(utf8_trim(text), "{") ? json_parse(arena, text).root : NULL;
    Yaml yaml = json ? (Yaml){.root = json} : yaml_parse(arena, text, 1);
    *root = value_is_absent(yaml.root) ? NULL : yaml.root;
    if (!*root)
        return yaml.error;
    if (yaml.root->kind != VALUE_MAP)
        return new_error(arena, "it holds {}, not a map", value_describe(yaml.root));
    Member repeated = yaml.root->lost.len ? yaml.root->lost.at[0] : yaml.repeated;
    if (repeated.value)
        return error_on_line(arena, repeated.line, "'{}' is given twice", repeated.key);
    return (Error){0};
}

Error read_field(Arena *arena, const Value *table, const char *key, ValueKind kind,
                 const Value **value)
{
    static const char *const wanted[] = {
        [VALUE_BOOL] = "true or false", [VALUE_INTEGER] = "a whole number",
        [VALUE_FLOAT] = "a number",     [VALUE_STRING] = "a string",
        [VALUE_LIST] = "a list",        [VALUE_MAP] = "a table",
    };
    const Value *found = value_key(table, str(key));
    *value = value_is(found, kind) ? found : NULL;
    if (found && !*value)
        return error_on_line(arena, found->line, "'{}' must be {}", key, wanted[kind]);
    return (Error){0};
}

Error check_keys(Arena *arena, const Value *table, const char *known)
{
    FOR_EACH (member, value_members(table))
        if (!str_in(member.key, known))
            return error_on_line(
                arena, member.line, "unknown key '{}'{}", member.key,
                did_you_mean(arena, member.key, strs_split(arena, str(known), ' ')));
    return (Error){0};
}

Error read_list(Arena *arena, const Value *table, const char *key, Strs *list)
{
    const Value *value = value_get(table, key);
    *list = value_texts(arena, value);
    if (value_is_absent(value) || value->kind == VALUE_STRING ||
        (value->kind == VALUE_LIST && list->len == value->items.len))
        return (Error){0};
    return error_on_line(arena, value->line, "'{}' must be a list of strings", key);
}

Error check_harness_words(Arena *arena, Strs words)
{
    FOR_EACH (word, words) {
        if (harness_find(word) || str_in_nocase(word, "all detected"))
            continue;
        Strs ids = harness_ids(arena);
        Str hint = did_you_mean(arena, word, ids);
        if (!hint.len)
            hint = fmt(arena, "; known harnesses: {}", strs_join(arena, ids, ", "));
        return new_error(arena, "unknown harness '{}'{}", word, hint);
    }
    return (Error){0};
}

Error read_harness_list(Arena *arena, const Value *table, const char *key, Strs *list)
{
    Error error = read_list(arena, table, key, list);
    if (failed(error))
        return error;
    error = check_harness_words(arena, *list);
    if (failed(error))
        return error_on_line(arena, value_get(table, key)->line, "'{}' has an {}", key,
                             error.cause);
    return error;
}

bool is_safe_name(Str name)
{
    return name.len && name.len <= LONGEST_SKILL_NAME && !str_in_nocase(name, ". .. .git") &&
           !str_any(name, "/\\:") && !has_control_character(name) &&
           utf8_valid_prefix(name) == name.len;
}
