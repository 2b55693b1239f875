// No name on Windows holds a quote, a star or a question mark, so none of this can mistake one.
#include "cli/shell_work.h"

#include "base/folder.h"
#include "base/path.h"

// Windows PowerShell passes on '.\my skill\' so that the last backslash becomes a quote.
static Str without_stray_quote(Str word)
{
    if (str_has(word, "\\") && str_count(word, '"') == 1)
        str_eat_end(&word, "\"");
    return word;
}

Strs with_home_filled_in(const Context *context, Strs words)
{
    Strs filled = {0};
    FOR_EACH (word, words) {
        word = without_stray_quote(word);
        if (context->home.len &&
            (str_is(word, "~") || str_starts(word, "~/") || str_starts(word, "~\\")))
            word = fmt(context->arena, "{}{}", context->home, str_skip(word, 1));
        PUSH(context->arena, filled, word);
    }
    return filled;
}

// As in Windows, case does not count and a bracket is itself. As in a shell, a star skips a leading
// dot.
static bool fits(Arena *arena, Str pattern, Str name)
{
    if (str_starts(name, ".") && !str_starts(pattern, "."))
        return false;
    return name_matches(str_replace(arena, str_lower(arena, pattern), "[", S("\\[")),
                        str_lower(arena, name));
}

// `start` is empty or ends in a slash.
static void add_matches(const Context *context, Str start, Str rest, Strs *found)
{
    Arena *arena = context->arena;
    size_t wildcard = str_span_not(rest, "*?");
    if (wildcard == rest.len) {
        Str path = fmt(arena, "{}{}", start, rest);
        if (file_exists(ON_DISK, path_join(arena, context->cwd, path)))
            PUSH(arena, *found, path);
        return;
    }
    size_t plain = str_find_last(str_take(rest, wildcard), '/') + 1;
    start = fmt(arena, "{}{}", start, str_take(rest, plain));
    rest = str_skip(rest, plain);
    Str pattern = str_cut(&rest, '/');
    Folder folder = folder_read(arena, ON_DISK, path_join(arena, context->cwd, start));
    FOR_EACH (child, folder.children)
        if (fits(arena, pattern, child.name))
            add_matches(context, fmt(arena, "{}{}{}", start, child.name, rest.len ? "/" : ""), rest,
                        found);
}

Strs with_wildcards_matched(const Context *context, Strs paths)
{
    Arena *arena = context->arena;
    Strs found = {0};
    FOR_EACH (path, paths) {
        size_t before = found.len;
        if (str_any(path, "*?"))
            add_matches(context, S(""), str_swap(arena, path, "\\", '/'), &found);
        if (found.len == before)
            PUSH(arena, found, path);
    }
    return found;
}
