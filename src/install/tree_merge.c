// Digests settle every file that only one side changed. A text that both changed is merged by
// lines, with the line ends that upstream has now.
#include "install/tree_merge.h"

#include "base/sha256.h"
#include "base/utf8.h"

bool tree_file_is_text(const TreeFile *file)
{
    return file && file->kind == TREE_FILE && utf8_valid_prefix(file->bytes) == file->bytes.len &&
           str_find(file->bytes, S("\0")) == NOT_FOUND;
}

static Str with_lf(Arena *arena, Str text)
{
    return str_replace(arena, text, "\r\n", S("\n"));
}

static Str with_crlf(Arena *arena, Str text)
{
    return str_replace(arena, with_lf(arena, text), "\n", S("\r\n"));
}

static bool has_only_crlf(Arena *arena, Str text)
{
    return str_has(text, "\r\n") && str_eq(text, with_crlf(arena, text));
}

static Str with_line_ends_of(Arena *arena, Str model, Str text)
{
    if (has_only_crlf(arena, model))
        return with_crlf(arena, text);
    return has_only_crlf(arena, text) && str_has(model, "\n") ? with_lf(arena, text) : text;
}

static Str with_base_line_ends(Arena *arena, const TreeFile *base, Str text)
{
    if (tree_file_is_text(base)) {
        if (str_eq(with_lf(arena, base->bytes), with_lf(arena, text)))
            return base->bytes;
        return with_line_ends_of(arena, base->bytes, text);
    }
    const Str forms[] = {with_lf(arena, text), with_crlf(arena, text)};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (str_eq(sha256(arena, forms[i]), base->digest))
            return forms[i];
    return text;
}

// Where no link can be made, git writes its target as text, and loadout copies the file that it
// leads to. That file may have been edited since.
static bool stands_for_link(Arena *arena, const Tree *base, const LockEntry *locked,
                            const TreeFile *link, TreeFile file)
{
    Str end;
    if (link->kind != TREE_LINK || file.kind != TREE_FILE)
        return false;
    if (str_eq(file.bytes, link->bytes))
        return true;
    if (tree_follow(arena, base, link->path, &end) != LEADS_INSIDE)
        return false;
    Str digest = value_text(value_key(locked->file_hashes, end));
    return str_eq(file.digest, digest) || str_eq(sha256(arena, with_lf(arena, file.bytes)), digest);
}

Tree tree_without_checkout_effects(Arena *arena, const Tree *base, const LockEntry *locked,
                                   Tree local)
{
    Tree restored = {.size = local.size, .error = local.error};
    FOR_EACH (file, local.files) {
        const TreeFile *old = tree_file(base, file.path);
        if (old && stands_for_link(arena, base, locked, old, file))
            file = *old;
        if (old && !tree_files_match(old, &file) && tree_file_is_text(&file)) {
            file.bytes = with_base_line_ends(arena, old, file.bytes);
            file.digest = S("");
        }
        file.is_executable |= file.kind == TREE_FILE && tree_file_is_executable(old);
        PUSH(arena, restored.files, file);
    }
    tree_seal(arena, &restored);
    return restored;
}

// One path's files, each NULL where that side has none.
typedef struct {
    Str path;
    const TreeFile *base, *local, *upstream;
} Versions;

// NULL if it can be merged by lines.
static const char *whole_file_cause(Versions v)
{
    if (!v.local)
        return "you removed it, and upstream changed it";
    if (!v.upstream)
        return "you changed it, and upstream removed it";
    if (!v.base)
        return "you and upstream both added it";
    if (!tree_file_is_text(v.local) || !tree_file_is_text(v.upstream))
        return "you and upstream both changed it, and it is not text";
    if (!tree_file_is_text(v.base))
        return "you and upstream both changed it, and the text that you started from is not to be "
               "had";
    return NULL;
}

static Str shown_text(const TreeFile *file)
{
    return tree_file_is_text(file) ? file->bytes : S("");
}

// NULL if the merged tree has no such file.
static const TreeFile *merge_content(Arena *arena, Versions v, MergeSide winner,
                                     Conflicts *conflicts)
{
    if (tree_files_match(v.local, v.base) || tree_files_match(v.local, v.upstream))
        return v.upstream;
    if (tree_files_match(v.upstream, v.base))
        return v.local;
    const char *cause = whole_file_cause(v);
    if (cause) {
        LineConflict sides = {.local = shown_text(v.local), .upstream = shown_text(v.upstream)};
        PUSH(arena, *conflicts, (Conflict){.path = v.path, .cause = cause, .lines = sides});
        return winner == SIDE_UPSTREAM ? v.upstream : v.local;
    }
    Str theirs = v.upstream->bytes;
    LineMerge merge = line_merge(arena, with_line_ends_of(arena, theirs, v.base->bytes),
                                 with_line_ends_of(arena, theirs, v.local->bytes), theirs, winner);
    FOR_EACH (lines, merge.conflicts)
        PUSH(arena, *conflicts, (Conflict){.path = v.path, .lines = lines});
    TreeFile *merged = NEW(arena, TreeFile);
    *merged = (TreeFile){.path = v.path, .bytes = merge.text};
    return merged;
}

static bool merge_execute_bit(Versions v)
{
    if (!v.upstream)
        return tree_file_is_executable(v.local);
    return v.upstream->is_executable ||
           (tree_file_is_executable(v.local) && !tree_file_is_executable(v.base));
}

// A local file has a mode only if it is private.
static TreeFile with_merged_mode(TreeFile file, Versions v)
{
    file.is_executable = file.kind == TREE_FILE && merge_execute_bit(v);
    if (file.kind == TREE_FILE && (file.mode || (v.local && v.local->mode)))
        file.mode = file.is_executable ? S_IRWXU : S_IRUSR | S_IWUSR;
    return file;
}

Tree tree_merge(Arena *arena, const Tree *base, const Tree *local, const Tree *upstream,
                MergeSide winner, Conflicts *conflicts)
{
    Tree merged = {0};
    Strs paths = tree_paths_united(arena, local, upstream);
    FOR_EACH (path, paths) {
        Versions v = {.path = path,
                      .base = tree_file(base, path),
                      .local = tree_file(local, path),
                      .upstream = tree_file(upstream, path)};
        const TreeFile *file = merge_content(arena, v, winner, conflicts);
        if (!file)
            continue;
        PUSH(arena, merged.files, with_merged_mode(*file, v));
        merged.size += file->bytes.len;
    }
    tree_seal(arena, &merged);
    return merged;
}
