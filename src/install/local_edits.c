// Each edited path has an object. `upstream_hash` is the digest of upstream's file, or empty, and
// one of `removed`, `link`, `base64` or `changes` says what takes its place. A change removes some
// lines of upstream's text at a line, and adds others.
#include "install/local_edits.h"

#include "base/base64.h"
#include "base/path.h"
#include "base/write.h"
#include "format/file_names.h"
#include "format/json.h"
#include "format/line_diff.h"
#include "install/pack.h"
#include "install/tree_merge.h"
#include "secret/file_text.h"

enum { MAX_EDITS_BYTES = MIB };

static Str old_text(const TreeFile *upstream)
{
    return tree_file_is_text(upstream) ? upstream->bytes : S("");
}

static const Value *changes_value(Arena *arena, Str before, Str after)
{
    LineDiff diff = line_diff(arena, before, after);
    Value *changes = value_list(arena);
    FOR_EACH (change, diff.changes) {
        Strs added = {0};
        for (size_t i = change.added.start; i < change.added.end; i++)
            PUSH(arena, added, diff.after.at[i]);
        Value *one = value_map(arena);
        value_put(arena, one, "add", value_strings(arena, added));
        value_put(arena, one, "line", value_count(arena, change.removed.start + 1));
        value_put(arena, one, "remove",
                  value_count(arena, change.removed.end - change.removed.start));
        PUSH(arena, changes->items, one);
    }
    return changes;
}

static const Value *edit_value(Arena *arena, const TreeFile *upstream, const TreeFile *edited)
{
    Value *edit = value_map(arena);
    if (!edited)
        value_put(arena, edit, "removed", value_bool(arena, true));
    else if (edited->kind == TREE_LINK)
        value_put_text(arena, edit, "link", edited->bytes);
    else if (tree_file_is_text(edited))
        value_put(arena, edit, "changes", changes_value(arena, old_text(upstream), edited->bytes));
    else if (!upstream || !str_eq(upstream->digest, edited->digest))
        value_put_text(arena, edit, "base64", to_base64(arena, edited->bytes));
    if (tree_file_is_executable(edited))
        value_put(arena, edit, "executable", value_bool(arena, true));
    if (tree_file_is_executable(upstream))
        value_put(arena, edit, "upstream_executable", value_bool(arena, true));
    value_put_text(arena, edit, "upstream_hash", upstream ? upstream->digest : S(""));
    return edit;
}

// The whole text is masked, since a credential may be named on a line that was not edited.
static bool adds_credential(Arena *arena, const TreeFile *upstream, const TreeFile *edited)
{
    Str text = edited->bytes;
    LineDiff masked = line_diff(arena, mask_file_text(arena, edited->path, text), text);
    LineDiff edits = line_diff(arena, old_text(upstream), text);
    FOR_EACH (secret, masked.changes)
        FOR_EACH (edit, edits.changes)
            if (MAX(secret.added.start, edit.added.start) < MIN(secret.added.end, edit.added.end))
                return true;
    return false;
}

static bool is_safe_path(Str path)
{
    return path.len && !str_has(path, "//") && !str_ends(path, "/") && !path_fault(path) &&
           !path_enters_git(path);
}

Error local_edits_record(Arena *arena, const Tree *upstream, const Tree *edited,
                         const Value **edits)
{
    Strs paths = tree_changed_paths(arena, upstream, edited);
    Value *all = value_map(arena);
    size_t size = 0;
    FOR_EACH (path, paths) {
        const TreeFile *old = tree_file(upstream, path);
        const TreeFile *now = tree_file(edited, path);
        if (!is_safe_path(path) || (now && !now->digest.len))
            return new_error(arena, "{} is not a file that every system can have", path);
        const Value *edit = edit_value(arena, old, now);
        size += path.len + json_text(arena, edit, JSON_COMPACT).len;
        if (size > MAX_EDITS_BYTES)
            return new_error(arena, "with {}, they are over the limit of 1 MiB", path);
        if (now && now->kind == TREE_FILE && adds_credential(arena, old, now))
            return new_error(arena, "your edit of {} holds a credential", path);
        if (now && is_sensitive_name(path_name(path)))
            return new_error(arena, "{} is named like a file of credentials", path);
        value_put(arena, all, str_c(arena, path), edit);
    }
    *edits = paths.len ? all : NULL;
    return (Error){0};
}

static size_t count_at(const Value *map, const char *key)
{
    const Value *count = value_get(map, key);
    return count ? str_to_count(count->text) : 0;
}

static Str with_changes(Arena *arena, Str text, const Value *changes)
{
    Strs lines = line_diff(arena, text, text).before;
    Buf out = buf_new(arena);
    size_t next = 0;
    FOR_EACH (change, value_items(changes)) {
        while (next < lines.len && next + 1 < count_at(change, "line"))
            buf_add(&out, lines.at[next++]);
        next += MIN(count_at(change, "remove"), lines.len - next);
        FOR_EACH (line, value_items(value_get(change, "add")))
            buf_add(&out, value_text(line));
    }
    while (next < lines.len)
        buf_add(&out, lines.at[next++]);
    return buf_str(&out);
}

static TreeFile edited_file(Arena *arena, const TreeFile *upstream, Member edit)
{
    TreeFile file = {.path = edit.key,
                     .is_executable = value_is_true(value_get(edit.value, "executable"))};
    if (value_get(edit.value, "link"))
        return (TreeFile){
            .path = edit.key, .kind = TREE_LINK, .bytes = value_get_text(edit.value, "link")};
    if (value_get(edit.value, "base64"))
        file.bytes = from_base64(arena, value_get_text(edit.value, "base64"));
    else if (value_get(edit.value, "changes"))
        file.bytes = with_changes(arena, old_text(upstream), value_get(edit.value, "changes"));
    else if (upstream)
        file.bytes = upstream->bytes;
    return file;
}

Tree local_edits_apply(Arena *arena, Tree upstream, const Value *edits)
{
    if (!edits)
        return upstream;
    Tree tree = {.size = upstream.size, .error = upstream.error};
    FOR_EACH (file, upstream.files)
        if (!value_key(edits, file.path))
            PUSH(arena, tree.files, file);
    FOR_EACH (edit, value_members(edits))
        if (is_safe_path(edit.key) && !value_get(edit.value, "removed"))
            PUSH(arena, tree.files, edited_file(arena, tree_file(&upstream, edit.key), edit));
    tree_seal(arena, &tree);
    TRY(tree.error, check_collisions(arena, &tree));
    return tree;
}

Tree locked_upstream_outline(Arena *arena, const LockEntry *entry)
{
    Tree tree = {0};
    FOR_EACH (file, value_members(entry->file_hashes))
        if (!value_key(entry->local_edits, file.key))
            PUSH(arena, tree.files,
                 (TreeFile){.path = file.key,
                            .kind = TREE_UNREADABLE,
                            .is_executable = strs_have(entry->executables, file.key),
                            .digest = value_text(file.value)});
    FOR_EACH (edit, value_members(entry->local_edits))
        if (value_get_text(edit.value, "upstream_hash").len)
            PUSH(arena, tree.files,
                 (TreeFile){.path = edit.key,
                            .kind = TREE_UNREADABLE,
                            .is_executable =
                                value_is_true(value_get(edit.value, "upstream_executable")),
                            .digest = value_get_text(edit.value, "upstream_hash")});
    tree_seal(arena, &tree);
    return tree;
}
