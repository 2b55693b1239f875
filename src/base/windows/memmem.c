// The search of Knuth, Morris and Pratt, whose time stays linear on hostile text.
#include "base/bytes.h"

#include "base/arena.h"

// The longest start of the needle that ends with `next`, given the longest that ended before it.
static size_t extend(const char *needle, const size_t *borders, size_t matched, char next)
{
    while (matched && needle[matched] != next)
        matched = borders[matched - 1];
    return matched + (needle[matched] == next);
}

void *memmem(const void *text, size_t length, const void *needle, size_t needle_length)
{
    const char *bytes = text;
    const char *wanted = needle;
    Arena scratch = {0};
    size_t *borders = NEW_ARRAY(&scratch, size_t, needle_length);
    for (size_t i = 1; i < needle_length; i++)
        borders[i] = extend(wanted, borders, borders[i - 1], wanted[i]);
    size_t matched = 0;
    size_t end = 0;
    while (end < length && matched < needle_length)
        matched = extend(wanted, borders, matched, bytes[end++]);
    arena_free(&scratch);
    return matched == needle_length ? (char *)bytes + end - matched : NULL;
}
