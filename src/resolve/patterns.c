// Keeps literal entries in a map and the others in a list, each with its position.
#include "resolve/patterns.h"

#include "base/path.h"

void patterns_add(Arena *arena, PatternList *list, Str pattern)
{
    list->count++;
    // A backslash or a final slash makes a text match something other than itself.
    if (is_pattern(pattern) || str_has(pattern, "\\") || str_ends(pattern, "/"))
        PUSH(arena, list->wildcards, (Wildcard){.text = pattern, .position = list->count});
    else
        *OBTAIN(arena, &list->literals, pattern, size_t) = list->count;
}

size_t patterns_last_match(const PatternList *list, PatternMatcher *matches, Str subject)
{
    const size_t *literal = map_get(&list->literals, subject);
    size_t last = literal ? *literal : 0;
    for (size_t i = list->wildcards.len; i > 0 && list->wildcards.at[i - 1].position > last; i--)
        if (matches(list->wildcards.at[i - 1].text, subject))
            return list->wildcards.at[i - 1].position;
    return last;
}
