// The one reader and writer of loadout.lock. Keys are written in sorted order, and nothing is
// masked: a name that looks like a token must still be found again.
#include "project/lockfile.h"

#include "format/config.h"
#include "format/json.h"
#include "format/url.h"
#include "project/fields.h"

enum { LOCK_SCHEMA = 2, HASH_DIGITS = 64, SHORTEST_COMMIT = 7, SHA1_DIGITS = 40 };

bool is_commit(Str ref)
{
    return str_all(ref, HEX_DIGITS) && ref.len >= SHORTEST_COMMIT &&
           (ref.len <= SHA1_DIGITS || ref.len == HASH_DIGITS);
}

bool is_scp_address(Str text)
{
    Str user = str_cut(&text, '@');
    size_t colon = str_span_not(text, ":/");
    return str_all(user, ALNUM "._-") && !is_one_of(user.ptr[0], ".-") && colon &&
           str_at(text, colon) == ':' && !str_starts(text, "-");
}

bool is_git_address(Str text)
{
    return str_in(url_parse(text).scheme, "https http ssh file") || is_scp_address(text);
}

const char *strategy_name(Strategy strategy)
{
    return strategy == STRATEGY_SYMLINK ? "symlink" : "copy";
}

Strategy strategy_parse(Str name)
{
    if (str_is(name, "copy"))
        return STRATEGY_COPY;
    return str_is(name, "symlink") ? STRATEGY_SYMLINK : STRATEGY_UNSET;
}

const Value *file_hashes_value(Arena *arena, const Tree *tree)
{
    Value *hashes = value_map(arena);
    FOR_EACH (file, tree->files)
        if (file.digest.len)
            value_put_text(arena, hashes, str_c(arena, file.path), file.digest);
    return hashes;
}

const Value *text_map(Arena *arena, const Value *map)
{
    Value *texts = value_map(arena);
    Members members = value_sorted_members(arena, map);
    FOR_EACH (member, members)
        if (value_is_scalar(member.value))
            PUSH(arena, texts->members,
                 (Member){.key = member.key, .value = value_string(arena, member.value->text)});
    return texts;
}

static const char *entry_fault(const LockEntry *entry)
{
    if (!is_safe_name(entry->name))
        return "is not a name that a skill can have";
    if (entry->tree_hash.len != HASH_DIGITS || !str_all(entry->tree_hash, DIGITS "abcdef"))
        return "has no valid 'tree_hash'";
    if (entry->commit.len && !is_commit(entry->commit))
        return "has a 'resolved_commit' that is no commit";
    if (entry->strategy == STRATEGY_UNSET)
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
        .strategy = strategy.len ? strategy_parse(strategy) : STRATEGY_COPY,
        .executables = value_texts(arena, value_get(fields, "executables")),
        .scope = value_get_text(fields, "scope"),
        .targets = strs_unique(arena, value_texts(arena, value_get(fields, "installed_targets"))),
        .file_hashes = value_get(fields, "file_hashes"),
        .dependencies = value_get(fields, "dependencies"),
        .local_edits = value_get(fields, "local_edits"),
        .earlier_hashes = value_texts(arena, value_get(fields, "earlier_hashes")),
        .risk_score = score ? str_to_count(score->text) : 0,
    };
    const char *fault = entry_fault(entry);
    if (!fault)
        return (Error){0};
    return error_on_line(arena, member.line, "the entry '{}' {}", member.key, fault);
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

static Str pin_state(const LockEntry *entry)
{
    if (entry->commit.len)
        return S("PINNED_COMMIT");
    return is_unpinned(entry) ? S("UNPINNED_MUTABLE") : S("PINNED_CONTENT");
}

static const Value *entry_value(Arena *arena, const LockEntry *entry)
{
    Value *fields = value_map(arena);
    value_put(arena, fields, "dependencies", text_map(arena, entry->dependencies));
    if (entry->earlier_hashes.len)
        value_put(arena, fields, "earlier_hashes", value_strings(arena, entry->earlier_hashes));
    if (entry->executables.len)
        value_put(arena, fields, "executables", value_strings(arena, entry->executables));
    value_put(arena, fields, "file_hashes", text_map(arena, entry->file_hashes));
    value_put(arena, fields, "installed_targets", value_strings(arena, entry->targets));
    if (entry->local_edits)
        value_put(arena, fields, "local_edits", entry->local_edits);
    value_put_text(arena, fields, "name", entry->name);
    value_put_text(arena, fields, "pin_state", pin_state(entry));
    value_put_text(arena, fields, "ref", entry->ref);
    value_put_text(arena, fields, "resolved_commit", entry->commit);
    value_put(arena, fields, "risk_score", value_count(arena, entry->risk_score));
    value_put_text(arena, fields, "scope", entry->scope);
    value_put_text(arena, fields, "source", entry->source);
    value_put_text(arena, fields, "strategy", str(strategy_name(entry->strategy)));
    value_put_text(arena, fields, "tree_hash", entry->tree_hash);
    value_put_text(arena, fields, "version", entry->version);
    return fields;
}

Str lockfile_text(Arena *arena, const Lockfile *lock)
{
    Value *skills = value_map(arena);
    bool is_reproducible = true;
    FOR_EACH (item, lock->entries.items) {
        const LockEntry *entry = item.value;
        if (entry->targets.len) {
            value_put(arena, skills, str_c(arena, entry->name), entry_value(arena, entry));
            is_reproducible &= !is_unpinned(entry);
        }
    }
    skills->members = value_sorted_members(arena, skills);
    Value *top = value_map(arena);
    value_put(arena, top, "reproducible", value_bool(arena, is_reproducible));
    value_put(arena, top, "schema_version", value_count(arena, LOCK_SCHEMA));
    value_put(arena, top, "skills", skills);
    return stored_json(arena, top);
}
