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

bool install_hash_matches(const Overlay *overlay, const Asset *skill, Str folder, Str expected)
{
    Arena arena = {0};
    Sha256 as_is = sha256_start();
    Sha256 with_lf = sha256_start();
    Sha256 with_crlf = sha256_start();
    Strs paths = hashed_paths(&arena, skill, folder);
    FOR_EACH (path, paths) {
        Arena scratch = {0};
        Str bytes =
            file_read(&scratch, overlay, path_join(&scratch, folder, path), MAX_CONFIG_BYTES).bytes;
        bool is_text = str_find(bytes, S("\0")) == NOT_FOUND;
        Str lf = is_text ? str_replace(&scratch, bytes, "\r\n", S("\n")) : bytes;
        Str crlf = is_text ? str_replace(&scratch, lf, "\n", S("\r\n")) : bytes;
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
