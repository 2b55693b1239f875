// Tries each text file as it is, with Unix line ends, and with Windows line ends.
#include "resolve/install_hash.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sha256.h"
#include "format/collation.h"
#include "format/limits.h"

static int by_locale(const void *a, const void *b)
{
    return locale_compare(*(const Str *)a, *(const Str *)b);
}

static Strs hashed_paths(Arena *arena, const Asset *skill, Str folder)
{
    Strs paths = {0};
    if (path_within(skill->path, folder))
        PUSH(arena, paths, path_below(skill->path, folder));
    FOR_EACH (file, skill->bundle) {
        Str path = path_below(file->path, folder);
        if (!str_has(fmt(arena, "/{}", path), "/node_modules/"))
            PUSH(arena, paths, path);
    }
    SORT(paths, by_locale);
    return paths;
}

static Str with_line_ends(Arena *arena, Str bytes, Str line_end)
{
    if (str_find(bytes, S("\0")) != NOT_FOUND)
        return bytes;
    return str_replace(arena, str_replace(arena, bytes, "\r\n", S("\n")), "\n", line_end);
}

static bool files_match(const Overlay *overlay, Str folder, Strs paths, Str expected)
{
    Arena arena = {0};
    Sha256 as_is = sha256_start();
    Sha256 with_lf = sha256_start();
    Sha256 with_crlf = sha256_start();
    FOR_EACH (path, paths) {
        Arena scratch = {0};
        Str bytes =
            file_read(&scratch, overlay, path_join(&scratch, folder, path), MAX_CONFIG_BYTES).bytes;
        Str lf = with_line_ends(&scratch, bytes, S("\n"));
        Str crlf = with_line_ends(&scratch, bytes, S("\r\n"));
        sha256_add(sha256_add(&as_is, path), bytes);
        sha256_add(sha256_add(&with_lf, path), lf);
        sha256_add(sha256_add(&with_crlf, path), crlf);
        arena_free(&scratch);
    }
    bool matches = str_eq_nocase(sha256_hex(&arena, &as_is), expected) ||
                   str_eq_nocase(sha256_hex(&arena, &with_lf), expected) ||
                   str_eq_nocase(sha256_hex(&arena, &with_crlf), expected);
    arena_free(&arena);
    return matches;
}

// What a file manager or Python leaves in a folder.
static bool is_litter(Str path)
{
    return str_in(path_name(path), ".DS_Store Thumbs.db desktop.ini") ||
           str_starts(path_name(path), "._") || str_is(path_name(path_parent(path)), "__pycache__");
}

// Litter may have come with the source, or since.
bool install_hash_matches(const Overlay *overlay, const Asset *skill, Str folder, Str expected)
{
    Arena arena = {0};
    Strs paths = hashed_paths(&arena, skill, folder);
    Strs tidy = {0};
    FOR_EACH (path, paths)
        if (!is_litter(path))
            PUSH(&arena, tidy, path);
    bool matches = files_match(overlay, folder, tidy, expected) ||
                   (tidy.len < paths.len && files_match(overlay, folder, paths, expected));
    arena_free(&arena);
    return matches;
}

static bool convert_to_digest(Arena *arena, const Overlay *overlay, Str folder, TreeFile *file,
                              Str digest)
{
    if (file->kind != TREE_FILE)
        return false;
    Str bytes =
        file_read(arena, overlay, path_join(arena, folder, file->path), MAX_TEXT_BYTES).bytes;
    file->digest = digest;
    file->bytes = with_line_ends(arena, bytes, S("\n"));
    if (str_eq(sha256(arena, file->bytes), digest))
        return true;
    file->bytes = with_line_ends(arena, bytes, S("\r\n"));
    return str_eq(sha256(arena, file->bytes), digest);
}

Tree tree_with_locked_line_ends(Arena *arena, const Overlay *overlay, Str folder, Tree tree,
                                const LockEntry *entry)
{
    if (str_eq(tree.hash, entry->tree_hash))
        return tree;
    Members digests = value_sorted_members(arena, entry->file_hashes);
    if (digests.len != tree.files.len)
        return tree;
    Tree converted = {.omitted = tree.omitted, .size = tree.size, .error = tree.error};
    FOR_EACH (file, tree.files) {
        Str digest = value_text(digests.at[file_index].value);
        if (!str_eq(file.digest, digest) &&
            !convert_to_digest(arena, overlay, folder, &file, digest))
            return tree;
        PUSH(arena, converted.files, file);
    }
    tree_seal(arena, &converted);
    return str_eq(converted.hash, entry->tree_hash) ? converted : tree;
}
