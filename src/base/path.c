// Joins, splits and matches paths, as text alone.
#include "base/path.h"

Str path_join(Arena *arena, Str folder, Str path)
{
    Buf out = buf_new(arena);
    buf_reserve(&out, folder.len + path.len + 1);
    if (!str_starts(path, "/") && !str_is(folder, "/"))
        buf_add(&out, folder);
    FOR_EACH_FIELD (segment, path, '/') {
        if (str_is(segment, "..")) {
            size_t slash = str_find_last(buf_str(&out), '/');
            out.len = slash == NOT_FOUND ? 0 : slash;
        } else if (segment.len && !str_is(segment, ".")) {
            buf_char(&out, '/');
            buf_add(&out, segment);
        }
    }
    return out.len ? buf_str(&out) : S("/");
}

Str path_parent(Str path)
{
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
    return folder.len && str_eq(str_take(path, folder.len), folder) &&
           (path.len == folder.len || path.ptr[folder.len] == '/' || str_is(folder, "/"));
}

Str path_below(Str path, Str folder)
{
    Str below = str_skip(path, folder.len);
    str_eat(&below, "/");
    return below;
}

Str path_relative(Arena *arena, Str path, Str from)
{
    Buf out = buf_new(arena);
    for (; from.len > 1 && !path_within(path, from); from = path_parent(from))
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
