#include "project/lockfile.h"

#include "format/config.h"
#include "format/url.h"
#include "install/document.h"
#include "project/fields.h"

enum { LOCK_SCHEMA = 2, HASH_DIGITS = 64, SHORTEST_COMMIT = 7, SHA1_DIGITS = 40 };

bool is_commit(Str ref)
{
    return str_all(ref, DIGITS "abcdefABCDEF") && ref.len >= SHORTEST_COMMIT &&
           (ref.len <= SHA1_DIGITS || ref.len == HASH_DIGITS);
}

bool is_git_address(Str text)
{
    return str_in(url_parse(text).scheme, "https http ssh file") ||
           (str_starts(text, "git@") && str_has(text, ":"));
}

const Value *file_hashes_value(Arena *arena, const Tree *tree)
{
    Object hashes = object(arena);
    FOR_EACH (file, tree->files)
        if (file.digest.len)
            put_under(hashes, file.path, value_string(arena, file.digest));
    return hashes.map;
}

const Value *text_map(Arena *arena, const Value *map)
{
    Object texts = object(arena);
    Members members = value_sorted_members(arena, map);
    FOR_EACH (member, members)
        if (value_is_scalar(member.value))
            put_under(texts, member.key, value_string(arena, member.value->text));
    return texts.map;
}

static const char *entry_fault(const LockEntry *entry)
{
    if (!is_safe_name(entry->name))
        return "is not a name that a skill can have";
    if (entry->tree_hash.len != HASH_DIGITS || !str_all(entry->tree_hash, DIGITS "abcdef"))
        return "has no valid 'tree_hash'";
    if (entry->commit.len && !is_commit(entry->commit))
        return "has a 'resolved_commit' that is no commit";
    if (!str_in(entry->strategy, "copy symlink"))
        return "has a 'strategy' other than copy or symlink";
    return entry->targets.len ? NULL : "has no 'installed_targets'";
}

static Error read_entry(Arena *arena, Member member, LockEntry *entry)
{
    const Value *fields = member.value;
    const Value *score = value_get(fields, "risk_score");
    Str strategy = value_get_text(fields, "strategy");
    *entry = (LockEntry){
        .name = member.key,
        .line = member.line,
        .source = value_get_text(fields, "source"),
        .ref = value_get_text(fields, "ref"),
        .commit = value_get_text(fields, "resolved_commit"),
        .version = value_get_text(fields, "version"),
        .tree_hash = value_get_text(fields, "tree_hash"),
        .strategy = strategy.len ? strategy : S("copy"),
        .scope = value_get_text(fields, "scope"),
        .targets = strs_unique(arena, value_texts(arena, value_get(fields, "installed_targets"))),
        .file_hashes = value_get(fields, "file_hashes"),
        .dependencies = value_get(fields, "dependencies"),
        .risk_score = score ? str_to_count(score->text) : 0,
    };
    const char *fault = entry_fault(entry);
    return fault ? (Error){fmt(arena, "the entry '{}' {}", member.key, fault), member.line}
                 : (Error){0};
}

Error lockfile_read(Arena *arena, const Overlay *overlay, Str path, Lockfile *lock)
{
    Config config = config_read(arena, overlay, path, SYNTAX_BOM);
    *lock = (Lockfile){.exists = config.exists};
    if (!config.root)
        return config.error;
    const Value *schema = value_get(config.root, "schema_version");
    const Value *skills = value_get(config.root, "skills");
    if (!value_is(schema, VALUE_INTEGER) || str_to_count(schema->text) != LOCK_SCHEMA)
        return (Error){.cause =
                           S("its 'schema_version' is not 2, the one that this loadout knows")};
    if (!value_is(skills, VALUE_MAP))
        return (Error){.cause = S("it has no 'skills' object")};
    Error error = {0};
    FOR_EACH (member, skills->members)
        TRY(error, read_entry(arena, member, OBTAIN(arena, &lock->entries, member.key, LockEntry)));
    if (failed(error))
        lock->entries = (Map){0};
    return error;
}

static bool is_unpinned(const LockEntry *entry)
{
    return !entry->commit.len && is_git_address(entry->source);
}

// Nothing is masked: a name that looks like a token must still be found again.
static const Value *entry_value(Arena *arena, const LockEntry *entry)
{
    Value *fields = value_map(arena);
    value_put(arena, fields, "dependencies", text_map(arena, entry->dependencies));
    value_put(arena, fields, "file_hashes", text_map(arena, entry->file_hashes));
    value_put(arena, fields, "installed_targets", value_strings(arena, entry->targets));
    value_put_text(arena, fields, "name", entry->name);
    value_put_text(arena, fields, "pin_state",
                   entry->commit.len    ? S("PINNED_COMMIT")
                   : is_unpinned(entry) ? S("UNPINNED_MUTABLE")
                                        : S("PINNED_CONTENT"));
    value_put_text(arena, fields, "ref", entry->ref);
    value_put_text(arena, fields, "resolved_commit", entry->commit);
    value_put(arena, fields, "risk_score", value_count(arena, entry->risk_score));
    value_put_text(arena, fields, "scope", entry->scope);
    value_put_text(arena, fields, "source", entry->source);
    value_put_text(arena, fields, "strategy", entry->strategy);
    value_put_text(arena, fields, "tree_hash", entry->tree_hash);
    value_put_text(arena, fields, "version", entry->version);
    return fields;
}

Str lockfile_text(Arena *arena, const Lockfile *lock)
{
    Object skills = object(arena);
    bool is_reproducible = true;
    FOR_EACH (item, lock->entries.items) {
        const LockEntry *entry = item.value;
        if (entry->targets.len) {
            put_under(skills, entry->name, entry_value(arena, entry));
            is_reproducible &= !is_unpinned(entry);
        }
    }
    skills.map->members = value_sorted_members(arena, skills.map);
    Object top = object(arena);
    put_flag(top, "reproducible", is_reproducible);
    put_count(top, "schema_version", LOCK_SCHEMA);
    put(top, "skills", skills.map);
    return fmt(arena, "{}\n", json_text(arena, top.map, JSON_STORED));
}
