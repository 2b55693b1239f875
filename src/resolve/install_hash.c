// Tries each text file as it is, with Unix line ends, and with Windows line ends.
#include "resolve/install_hash.h"

#include "base/file.h"
#include "base/memo.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/walk.h"
#include "format/collation.h"
#include "format/limits.h"

enum { MAX_ENTRIES = 100000 };

static int by_locale(const void *a, const void *b)
{
    return locale_compare(*(const Str *)a, *(const Str *)b);
}

static Strs hashed_paths(Arena *arena, const Overlay *overlay, Str folder)
{
    Strs paths = {0};
    Folders folders = {.arena = arena, .overlay = overlay};
    FolderWalk walk = folder_walk(&folders, folder, (WalkOptions){.most_entries = MAX_ENTRIES});
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        if (entry.is_link || (entry.kind == FILE_FOLDER && str_in(entry.name, ".git node_modules")))
            walk_skip(&walk);
        else if (entry.kind == FILE_REGULAR)
            PUSH(arena, paths, entry.relative);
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

static FolderHashes hash_files(Arena *arena, const Overlay *overlay, Str folder, Strs paths)
{
    Sha256 as_is = sha256_start();
    Sha256 with_lf = sha256_start();
    Sha256 with_crlf = sha256_start();
    size_t room = MAX_TREE_BYTES;
    FOR_EACH (path, paths) {
        Arena scratch = {0};
        Str bytes = file_read(&scratch, overlay, path_join(&scratch, folder, path),
                              MIN(room, (size_t)MAX_CONFIG_BYTES))
                        .bytes;
        Str lf = with_line_ends(&scratch, bytes, S("\n"));
        Str crlf = with_line_ends(&scratch, bytes, S("\r\n"));
        sha256_add(sha256_add(&as_is, path), bytes);
        sha256_add(sha256_add(&with_lf, path), lf);
        sha256_add(sha256_add(&with_crlf, path), crlf);
        room -= bytes.len;
        arena_free(&scratch);
    }
    return (FolderHashes){.as_is = sha256_hex(arena, &as_is),
                          .with_lf = sha256_hex(arena, &with_lf),
                          .with_crlf = sha256_hex(arena, &with_crlf)};
}

FolderHashes folder_hashes(Arena *arena, const Overlay *overlay, Str folder)
{
    return hash_files(arena, overlay, folder, hashed_paths(arena, overlay, folder));
}

bool folder_hashes_have(FolderHashes hashes, Str hash)
{
    return str_eq_nocase(hashes.as_is, hash) || str_eq_nocase(hashes.with_lf, hash) ||
           str_eq_nocase(hashes.with_crlf, hash);
}

// What a file manager or Python leaves in a folder.
static bool is_litter(Str path)
{
    return str_in(path_name(path), ".DS_Store Thumbs.db desktop.ini") ||
           str_starts(path_name(path), "._") || str_is(path_name(path_parent(path)), "__pycache__");
}

// Litter may have come with the source, or since.
static bool hashes_to(const Overlay *overlay, Str folder, Str expected)
{
    Arena arena = {0};
    Strs paths = hashed_paths(&arena, overlay, folder);
    Strs tidy = {0};
    FOR_EACH (path, paths)
        if (!is_litter(path))
            PUSH(&arena, tidy, path);
    bool matches = folder_hashes_have(hash_files(&arena, overlay, folder, tidy), expected);
    if (!matches && tidy.len < paths.len)
        matches = folder_hashes_have(hash_files(&arena, overlay, folder, paths), expected);
    arena_free(&arena);
    return matches;
}

bool install_hash_matches(const Overlay *overlay, Str folder, Str expected)
{
    Arena scratch = {0};
    bool matches = false;
    Memo memo = MEMO(overlay, path_join(&scratch, folder, S("SKILL.md")), "locked hash", &scratch,
                     &matches);
    memo.variant = hash_bytes(expected, memo_folder_version(overlay, memo, folder));
    if (!memo_recall(memo)) {
        matches = hashes_to(overlay, folder, expected);
        memo_keep(memo);
    }
    arena_free(&scratch);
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

// Where no link can be made, a skill's link to one of its files is installed as a copy. That file
// must itself be as it was locked.
static bool convert_to_link(Arena *arena, const Overlay *overlay, Str folder, const Tree *tree,
                            Members digests, TreeFile *file, Str digest)
{
    enum { MOST_FILES = 1000 };
    Str copied = tree_file(tree, file->path)->digest;
    for (size_t i = 0;
         file->kind == TREE_FILE && tree->files.len <= MOST_FILES && i < tree->files.len; i++) {
        TreeFile other = tree->files.at[i];
        if (!str_eq(other.digest, copied))
            continue;
        Str target = path_relative(arena, path_join(arena, folder, other.path),
                                   path_parent(path_join(arena, folder, file->path)));
        Str locked = value_text(digests.at[i].value);
        if (!str_eq(sha256(arena, fmt(arena, "symlink:{}", target)), digest))
            continue;
        *file =
            (TreeFile){.path = file->path, .kind = TREE_LINK, .bytes = target, .digest = digest};
        return str_eq(other.digest, locked) ||
               convert_to_digest(arena, overlay, folder, &other, locked);
    }
    return false;
}

Str tree_hash_with_lf(Arena *arena, const Overlay *overlay, Str folder, const Tree *tree)
{
    Tree converted = {0};
    FOR_EACH (file, tree->files) {
        Arena scratch = {0};
        Str path = path_join(&scratch, folder, file.path);
        Str bytes = file.kind == TREE_FILE
                        ? file_read(&scratch, overlay, path, MAX_TEXT_BYTES).bytes
                        : S("");
        if (bytes.len)
            file.digest = sha256(arena, with_line_ends(&scratch, bytes, S("\n")));
        PUSH(arena, converted.files, file);
        arena_free(&scratch);
    }
    tree_seal(arena, &converted);
    return converted.hash;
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
            !convert_to_digest(arena, overlay, folder, &file, digest) &&
            !convert_to_link(arena, overlay, folder, &tree, digests, &file, digest))
            return tree;
        PUSH(arena, converted.files, file);
    }
    tree_seal(arena, &converted);
    return str_eq(converted.hash, entry->tree_hash) ? converted : tree;
}
