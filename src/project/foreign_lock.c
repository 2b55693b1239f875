// Reads other installers' records as loosely as they do, and writes back only the values that
// moved.
#include "project/foreign_lock.h"

#include "base/file.h"
#include "base/path.h"
#include "format/editor.h"
#include "format/moment.h"
#include "project/lockfile.h"

enum { LONGEST_FOLDER_NAME = 255, TREE_ID_DIGITS = 40 };

Str foreign_home_lock_path(const Context *context)
{
    Str state = context_variable(context, S("XDG_STATE_HOME"));
    Str moved = path_join(context->arena, state, S("skills/.skill-lock.json"));
    if (state.len && file_exists(context->overlay, moved))
        return moved;
    return path_join(context->arena, context->home, S(".agents/.skill-lock.json"));
}

Str foreign_folder_name(Arena *arena, Str name)
{
    Buf folder = buf_new(arena);
    for (Str rest = str_lower(arena, name); rest.len;) {
        size_t kept = str_span(rest, LOWER DIGITS "._");
        buf_add(&folder, str_take(rest, kept));
        buf_char(&folder, '-');
        rest = str_skip(rest, kept);
        rest = str_skip(rest, str_span_not(rest, LOWER DIGITS "._"));
    }
    Str text = str_skip(buf_str(&folder), str_span(buf_str(&folder), ".-"));
    while (str_eat_end(&text, "-") || str_eat_end(&text, "."))
        continue;
    return text.len ? str_take(text, LONGEST_FOLDER_NAME) : S("unnamed-skill");
}

static void read_hash(const Value *fields, ForeignEntry *entry)
{
    static const char *const keys[] = {"computedHash", "skillFolderHash", "hash", "integrity",
                                       "sha256"};
    entry->hash_key = keys[0];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!value_is(value_get(fields, keys[i]), VALUE_STRING))
            continue;
        entry->hash_key = keys[i];
        entry->hash = value_get_text(fields, keys[i]);
        if (!str_eat(&entry->hash, "sha256:"))
            str_eat(&entry->hash, "sha256-");
        return;
    }
}

static void read_folder(Str path, ForeignEntry *entry)
{
    entry->has_folder = path.len > 0;
    if (str_eq_nocase(path_name(path), S("SKILL.md")))
        path.len -= path_name(path).len;
    str_eat_end(&path, "/");
    entry->folder = str_is(path, ".") ? S("") : path;
}

static ForeignEntry read_entry(Arena *arena, Str file, Member member)
{
    const Value *fields = member.value;
    Str pinned = value_get_text(fields, "pinnedRef");
    ForeignEntry entry = {.name = foreign_folder_name(arena, member.key),
                          .key = member.key,
                          .file = file,
                          .type = value_get_text(fields, "sourceType"),
                          .source = value_get_text(fields, "source"),
                          .url = value_get_text(fields, "sourceUrl"),
                          .ref = pinned.len ? pinned : value_get_text(fields, "ref"),
                          .is_pinned = pinned.len > 0,
                          .line = member.line};
    read_folder(value_get_text(fields, "skillPath"), &entry);
    read_hash(fields, &entry);
    return entry;
}

static ForeignLock read_entries(Arena *arena, Str path, Config config)
{
    const Value *skills = value_get(config.root, "skills");
    ForeignLock lock = {.path = path, .text = config.text, .error = config.error};
    FOR_EACH (member, value_members(skills ? skills : config.root))
        if (member.value->kind == VALUE_MAP && member.key.len)
            *OBTAIN(arena, &lock.entries, member.key, ForeignEntry) =
                read_entry(arena, path, member);
    return lock;
}

ForeignLock foreign_lock_read(const Context *context, Str path)
{
    return read_entries(context->arena, path,
                        config_read(context->arena, context->overlay, path, SYNTAX_BOM));
}

ForeignLock foreign_lock_parse(Arena *arena, Str path, Str text)
{
    return read_entries(arena, path, config_parse(arena, text, SYNTAX_BOM));
}

const ForeignEntry *foreign_entry_of_frontmatter(Arena *arena, Str name, const Value *fields)
{
    const Value *keys = value_get(fields, "metadata");
    Str source = value_get_text(keys, "github-repo");
    Str owner = value_get_text(keys, "github-owner");
    if (!source.len)
        return NULL;
    // An earlier form has the owner and the repository apart.
    if (owner.len && !str_has(source, "/"))
        source = fmt(arena, "{}/{}", owner, source);
    ForeignEntry *entry = NEW(arena, ForeignEntry);
    *entry = (ForeignEntry){.name = name,
                            .key = name,
                            .type = S("github"),
                            .source = source,
                            .ref = value_get_text(keys, "github-ref"),
                            .is_pinned = value_is_scalar(value_get(keys, "github-pinned")),
                            .hash = value_get_text(keys, "github-tree-sha")};
    read_folder(value_get_text(keys, "github-path"), entry);
    return entry;
}

bool foreign_is_from_git(const ForeignEntry *entry)
{
    return !entry->type.len || str_in(entry->type, "git github gitlab");
}

bool foreign_is_pinned(const ForeignEntry *entry)
{
    return entry->is_pinned || (is_commit(entry->ref) && !str_all(entry->ref, DIGITS));
}

bool foreign_has_tree_id(const ForeignEntry *entry)
{
    return foreign_is_gh(entry) || entry->hash.len == TREE_ID_DIGITS;
}

Str foreign_record_name(const ForeignEntry *entry)
{
    return foreign_is_gh(entry) ? S("gh skill") : path_name(entry->file);
}

Error foreign_lock_set(const Context *context, Str *text, const ForeignEntry *entry)
{
    Arena *arena = context->arena;
    Editor *editor = editor_open(arena, *text, EDITOR_JSON);
    const Value *old = value_key(value_get(editor_root(editor), "skills"), entry->key);
    if (!old)
        return new_error(arena, "its 'skills' have no entry '{}'", entry->key);
    editor_set(editor, KEY_PATH("skills", entry->key, entry->hash_key),
               value_string(arena, entry->hash));
    Str path = str_skip(path_join(arena, fmt(arena, "/{}", entry->folder), S("SKILL.md")), 1);
    if (value_get(old, "skillPath"))
        editor_set(editor, KEY_PATH("skills", entry->key, "skillPath"), value_string(arena, path));
    if (value_get(old, "updatedAt"))
        editor_set(editor, KEY_PATH("skills", entry->key, "updatedAt"),
                   value_string(arena, moment_text(arena, context->now * SECOND)));
    return editor_apply(editor, text);
}

Error foreign_lock_remove(Arena *arena, Str *text, const ForeignEntry *entry)
{
    Editor *editor = editor_open(arena, *text, EDITOR_JSON);
    editor_remove(editor, KEY_PATH("skills", entry->key));
    return editor_apply(editor, text);
}
