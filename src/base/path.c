// Joins, splits and matches paths, as text alone.
#include "base/path.h"

#include "base/system.h"

static bool is_separator(char c)
{
    return c == '/' || (ON_WINDOWS && c == '\\');
}

static size_t name_end(Str path, size_t start)
{
    while (start < path.len && !is_separator(path.ptr[start]))
        start++;
    return start;
}

// The length of the drive or the share that it starts with, or 0.
static size_t volume_length(Str path)
{
    if (!ON_WINDOWS || path.len < 2)
        return 0;
    if (is_alpha(path.ptr[0]) && name_end(path, 0) == 2 && path.ptr[1] == ':')
        return 2;
    size_t server_end = name_end(path, 2);
    if (!is_separator(path.ptr[0]) || !is_separator(path.ptr[1]) || server_end == 2)
        return 0;
    size_t share_end = name_end(path, server_end + 1);
    return share_end > server_end + 1 ? share_end : 0;
}

bool path_is_absolute(Str path)
{
    return path.len && (is_separator(path.ptr[0]) || volume_length(path));
}

Str path_root(Str path)
{
    return str_take(path, MAX(volume_length(path), (size_t)path_is_absolute(path)));
}

bool path_is_root(Str path)
{
    return path.len <= 1 || volume_length(path) == path.len;
}

// Starts `out` with what `path` is to be followed from, and returns the rest of `path`.
static Str start_windows_path(Buf *out, Str folder, Str path)
{
    path = str_swap(out->arena, path, "\\", '/');
    if (str_eat(&path, "//?/UNC/"))
        path = fmt(out->arena, "//{}", path);
    str_eat(&path, "//?/");
    // As a file: URL has it.
    if (str_starts(path, "/") && volume_length(str_skip(path, 1)) == 2)
        path = str_skip(path, 1);
    size_t volume = volume_length(path);
    if (volume == 2)
        buf_add(out, (Str){(char[]){(char)(path.ptr[0] & ~0x20), ':'}, 2});
    else if (volume)
        buf_add(out, str_take(path, volume));
    else if (str_starts(path, "/"))
        buf_add(out, str_take(folder, volume_length(folder)));
    else if (!str_is(folder, "/"))
        buf_add(out, folder);
    return str_skip(path, volume);
}

Str path_join(Arena *arena, Str folder, Str path)
{
    Buf out = buf_new(arena);
    buf_reserve(&out, folder.len + path.len + 1);
    if (ON_WINDOWS)
        path = start_windows_path(&out, folder, path);
    else if (!str_starts(path, "/") && !str_is(folder, "/"))
        buf_add(&out, folder);
    size_t volume = volume_length(buf_str(&out));
    FOR_EACH_FIELD (segment, path, '/') {
        if (str_is(segment, "..")) {
            size_t slash = str_find_last(buf_str(&out), '/');
            out.len = slash == NOT_FOUND || slash < volume ? volume : slash;
        } else if (segment.len && !str_is(segment, ".")) {
            buf_char(&out, '/');
            buf_add(&out, segment);
        }
    }
    return out.len ? buf_str(&out) : S("/");
}

Str path_parent(Str path)
{
    if (path.len && volume_length(path) == path.len)
        return S("/");
    size_t slash = str_find_last(path, '/');
    return slash == NOT_FOUND ? S(".") : str_take(path, MAX(slash, 1));
}

Str path_name(Str path)
{
    size_t slash = str_find_last(path, '/');
    return slash == NOT_FOUND ? path : str_skip(path, slash + 1);
}

Str path_stem(Str path)
{
    Str name = path_name(path);
    size_t dot = str_find_last(name, '.');
    return dot == 0 ? name : str_take(name, dot);
}

bool path_within(Str path, Str folder)
{
    if (str_is(folder, "/"))
        return path_is_absolute(path);
    Str start = str_take(path, folder.len);
    return folder.len && (ON_WINDOWS ? str_eq_nocase(start, folder) : str_eq(start, folder)) &&
           (path.len == folder.len || path.ptr[folder.len] == '/');
}

Str path_below(Str path, Str folder)
{
    if (str_is(folder, "/") && volume_length(path))
        return path;
    Str below = str_skip(path, folder.len);
    str_eat(&below, "/");
    return below;
}

Str path_relative(Arena *arena, Str path, Str from)
{
    if (volume_length(path) && !path_within(from, path_root(path)))
        return path;
    Buf out = buf_new(arena);
    for (; !path_is_root(from) && !path_within(path, from); from = path_parent(from))
        buf_add(&out, S("../"));
    buf_add(&out, path_below(path, from));
    Str relative = buf_str(&out);
    str_eat_end(&relative, "/");
    return relative.len ? relative : S(".");
}

static bool class_has(Str class, char c)
{
    bool negated = str_eat(&class, "!") || str_eat(&class, "^");
    for (size_t i = 0; i < class.len; i++) {
        char first = class.ptr[i];
        if (i + 2 < class.len && class.ptr[i + 1] == '-')
            i += 2;
        if (c >= first && c <= class.ptr[i])
            return !negated;
    }
    return negated;
}

// Consumes one element of `pattern` other than a star, and says whether it matches `c`.
static bool eat_element(Str *pattern, char c)
{
    size_t close = str_starts(*pattern, "[") ? str_find(*pattern, S("]")) : NOT_FOUND;
    if (close != NOT_FOUND) {
        Str class = str_skip(str_take(*pattern, close), 1);
        *pattern = str_skip(*pattern, close + 1);
        return class_has(class, c);
    }
    if (str_eat(pattern, "?"))
        return true;
    str_eat(pattern, "\\");
    bool same = pattern->len && pattern->ptr[0] == c;
    *pattern = str_skip(*pattern, 1);
    return same;
}

// Both matchers go back to the latest star only, which keeps hostile patterns polynomial.
bool name_matches(Str pattern, Str name)
{
    Str after_star = {0};
    Str retry = {0};
    while (name.len) {
        if (str_eat(&pattern, "*")) {
            after_star = pattern;
            retry = name;
        } else if (eat_element(&pattern, name.ptr[0])) {
            name = str_skip(name, 1);
        } else if (retry.len) {
            pattern = after_star;
            name = retry = str_skip(retry, 1);
        } else {
            return false;
        }
    }
    return str_span(pattern, "*") == pattern.len;
}

bool name_matches_any(const char *patterns, Str name)
{
    FOR_EACH_FIELD (pattern, str(patterns), ' ')
        if (name_matches(pattern, name))
            return true;
    return false;
}

bool path_matches(Str pattern, Str path)
{
    Str after_star = {0};
    Str retry = {0};
    while (path.len) {
        bool exhausted = !pattern.len;
        Str segment = str_cut(&pattern, '/');
        if (str_is(segment, "**")) {
            after_star = pattern;
            retry = path;
        } else if (exhausted || !name_matches(segment, str_cut(&path, '/'))) {
            if (!retry.len)
                return false;
            str_cut(&retry, '/');
            pattern = after_star;
            path = retry;
        }
    }
    return !pattern.len || str_is(pattern, "**");
}

bool is_pattern(Str text)
{
    return str_any(text, "*?[");
}

bool is_windows_device(Str name)
{
    Str stem = str_cut(&name, '.');
    while (str_eat_end(&stem, " "))
        continue;
    return str_in_nocase(stem, "con prn aux nul conin$ conout$") ||
           (str_in_nocase(str_take(stem, 3), "com lpt") &&
            str_in(str_skip(stem, 3), "0 1 2 3 4 5 6 7 8 9 ¹ ² ³"));
}
