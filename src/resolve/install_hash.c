#include "resolve/install_hash.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/utf8.h"
#include "format/limits.h"

#include <utf8proc.h>

typedef enum { BY_LETTER, BY_ACCENT, BY_CASE } Strength;

static int32_t weight(int32_t code, Strength strength)
{
    static const char order[] = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$" DIGITS LOWER;
    int32_t lower = utf8proc_tolower(code);
    int32_t parts[4] = {lower};
    utf8proc_decompose_char(lower, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    if (strength == BY_LETTER)
        return is_one_of(parts[0], order) ? (int32_t)(strchr(order, parts[0]) - order)
                                          : parts[0] + (int32_t)sizeof order;
    return strength == BY_ACCENT ? parts[1] : code != lower;
}

static int compare_at(Str a, Str b, Strength strength)
{
    for (Rune x, y; a.len && b.len;) {
        utf8_next(&a, &x);
        utf8_next(&b, &y);
        int order =
            x.code == y.code ? 0 : ORDER(weight(x.code, strength), weight(y.code, strength));
        if (order)
            return order;
    }
    return ORDER(a.len, b.len);
}

int locale_compare(Str a, Str b)
{
    int order = compare_at(a, b, BY_LETTER);
    order = order ? order : compare_at(a, b, BY_ACCENT);
    return order ? order : compare_at(a, b, BY_CASE);
}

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
