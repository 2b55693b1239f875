// Comparing, searching and splitting strings. The searches take sixteen bytes at a time where the
// processor can.
#include "base/str.h"

#include "base/bytes.h"
#include "base/map.h"

#include <limits.h>

enum { SHORT_NEEDLE = 16 };

int str_cmp(Str a, Str b)
{
    size_t shared = MIN(a.len, b.len);
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    if (order)
        return order;
    return ORDER(a.len, b.len);
}

int str_compare(const void *a, const void *b)
{
    return str_cmp(*(const Str *)a, *(const Str *)b);
}

bool str_eq_nocase(Str a, Str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (to_lower(a.ptr[i]) != to_lower(b.ptr[i]))
            return false;
    return true;
}

bool str_ends(Str s, const char *suffix)
{
    size_t len = strlen(suffix);
    return s.len >= len && str_is(str_skip(s, s.len - len), suffix);
}

bool str_ends_nocase(Str s, Str suffix)
{
    return s.len >= suffix.len && str_eq_nocase(str_skip(s, s.len - suffix.len), suffix);
}

// memmem() is slow to begin, and slow for a short needle.
static const char *find_short(Str s, Str needle)
{
    size_t at = 0;
    size_t last = needle.len - 1;
#ifdef HAS_BYTE_VECTORS
    for (; at + last + sizeof(Bytes) <= s.len; at += sizeof(Bytes))
        for (uint32_t hits =
                 mask_of((Bytes)(bytes_at(s.ptr + at) == (uint8_t)needle.ptr[0]) &
                         (Bytes)(bytes_at(s.ptr + at + last) == (uint8_t)needle.ptr[last]));
             hits; hits &= hits - 1)
            if (memcmp(s.ptr + at + __builtin_ctz(hits), needle.ptr, last) == 0)
                return s.ptr + at + __builtin_ctz(hits);
#endif
    for (; at + last < s.len; at++)
        if (s.ptr[at] == needle.ptr[0] && memcmp(s.ptr + at, needle.ptr, needle.len) == 0)
            return s.ptr + at;
    return NULL;
}

// It is mostly at the first place where it starts, if it is anywhere.
static const char *find_long(Str s, Str needle)
{
    const char *first = find_short(s, str_take(needle, SHORT_NEEDLE));
    if (!first)
        return NULL;
    s = str_skip(s, (size_t)(first - s.ptr));
    if (str_eq(str_take(s, needle.len), needle))
        return first;
    return memmem(s.ptr, s.len, needle.ptr, needle.len);
}

size_t str_find(Str s, Str needle)
{
    if (!needle.len)
        return 0;
    if (needle.len > s.len)
        return NOT_FOUND;
    const char *hit;
    if (needle.len == 1)
        hit = memchr(s.ptr, needle.ptr[0], s.len);
    else if (needle.len <= SHORT_NEEDLE)
        hit = find_short(s, needle);
    else
        hit = find_long(s, needle);
    return hit ? (size_t)(hit - s.ptr) : NOT_FOUND;
}

size_t str_find_last(Str s, char c)
{
    size_t i = s.len;
#ifdef HAS_BYTE_VECTORS
    for (; i >= sizeof(Bytes); i -= sizeof(Bytes)) {
        uint32_t hits = mask_of((Bytes)(bytes_at(s.ptr + i - sizeof(Bytes)) == (uint8_t)c));
        if (hits)
            return i - sizeof(Bytes) + (size_t)(31 - __builtin_clz(hits));
    }
#endif
    for (; i > 0; i--)
        if (s.ptr[i - 1] == c)
            return i - 1;
    return NOT_FOUND;
}

bool str_has(Str s, const char *needle)
{
    return str_find(s, str(needle)) != NOT_FOUND;
}

size_t str_count(Str s, char c)
{
    size_t count = 0;
    for (const char *hit; s.len && (hit = memchr(s.ptr, c, s.len)); count++)
        s = str_skip(s, (size_t)(hit - s.ptr) + 1);
    return count;
}

size_t str_to_count(Str s)
{
    size_t count = 0;
    for (size_t i = 0; is_digit(str_at(s, i)); i++) {
        if (count >= SIZE_MAX / 10)
            return SIZE_MAX;
        count = count * 10 + (size_t)(s.ptr[i] - '0');
    }
    return count;
}

static size_t span_where(Str s, const char *set, bool wanted)
{
    // Most spans end before a table would have paid for itself.
    enum { WITHOUT_TABLE = 12 };
    if (!set)
        set = "";
    size_t i = 0;
    for (; i < WITHOUT_TABLE; i++)
        if (i == s.len || (s.ptr[i] && strchr(set, s.ptr[i])) != wanted)
            return i;
    bool members[UCHAR_MAX + 1] = {0};
    for (; *set; set++)
        members[(unsigned char)*set] = true;
    while (i < s.len && members[(unsigned char)s.ptr[i]] == wanted)
        i++;
    return i;
}

size_t str_span(Str s, const char *set)
{
    return span_where(s, set, true);
}

size_t str_span_not(Str s, const char *set)
{
    enum { SMALL_SET = 8 };
    Str members = str(set);
    if (members.len == 1) {
        size_t at = str_find(s, members);
        return MIN(at, s.len);
    }
    size_t at = 0;
#ifdef HAS_BYTE_VECTORS
    for (; members.len <= SMALL_SET && at + sizeof(Bytes) <= s.len; at += sizeof(Bytes)) {
        Bytes found = {0};
        for (size_t i = 0; i < members.len; i++)
            found |= (Bytes)(bytes_at(s.ptr + at) == (uint8_t)members.ptr[i]);
        if (mask_of(found))
            return at + (size_t)__builtin_ctz(mask_of(found));
    }
#endif
    return at + span_where(str_skip(s, at), set, false);
}

bool str_all(Str s, const char *set)
{
    return s.len && str_span(s, set) == s.len;
}

bool str_any(Str s, const char *set)
{
    return str_span_not(s, set) < s.len;
}

bool str_eat_end(Str *s, const char *suffix)
{
    if (!str_ends(*s, suffix))
        return false;
    s->len -= strlen(suffix);
    return true;
}

Str str_cut(Str *rest, char separator)
{
    const char *hit = rest->len ? memchr(rest->ptr, separator, rest->len) : NULL;
    Str field = hit ? str_take(*rest, (size_t)(hit - rest->ptr)) : *rest;
    *rest = str_skip(*rest, field.len + 1);
    return field;
}

bool str_next(Str *rest, char separator, Str *field)
{
    if (!rest->len)
        return false;
    *field = str_cut(rest, separator);
    return true;
}

bool str_in(Str word, const char *list)
{
    Str rest = str(list);
    for (size_t at = 0, found;
         word.len && (found = str_find(str_skip(rest, at), word)) != NOT_FOUND; at++) {
        at += found;
        if ((!at || rest.ptr[at - 1] == ' ') &&
            (at + word.len == rest.len || rest.ptr[at + word.len] == ' '))
            return !memchr(word.ptr, ' ', word.len);
    }
    return false;
}

static bool is_listed_at(Str word, Str list, size_t at)
{
    return (str_at(list, at + word.len) == ' ' || at + word.len == list.len) &&
           (!at || list.ptr[at - 1] == ' ') &&
           str_eq_nocase(word, (Str){list.ptr + at, word.len}) && !memchr(word.ptr, ' ', word.len);
}

bool str_in_nocase(Str word, const char *list)
{
    Str all = str(list);
    if (!word.len)
        return false;
    uint8_t first = (uint8_t)word.ptr[0] | 0x20;
    size_t at = 0;
#ifdef HAS_BYTE_VECTORS
    for (; at + word.len + sizeof(Bytes) <= all.len; at += sizeof(Bytes))
        for (uint32_t hits = mask_of((Bytes)((bytes_at(all.ptr + at) | 0x20) == first) &
                                     (Bytes)(bytes_at(all.ptr + at + word.len) == ' '));
             hits; hits &= hits - 1)
            if (is_listed_at(word, all, at + (size_t)__builtin_ctz(hits)))
                return true;
#endif
    for (; at + word.len <= all.len; at++)
        if (((uint8_t)all.ptr[at] | 0x20) == first && is_listed_at(word, all, at))
            return true;
    return false;
}

const char *str_c(Arena *arena, Str s)
{
    char *copy = arena_alloc_unzeroed(arena, s.len + 1);
    if (s.len)
        memcpy(copy, s.ptr, s.len);
    copy[s.len] = '\0';
    return copy;
}

Str str_copy(Arena *arena, Str s)
{
    return (Str){str_c(arena, s), s.len};
}

Str str_lower(Arena *arena, Str s)
{
    char *lower = arena_alloc_unzeroed(arena, s.len);
    size_t i = 0;
    for (uint64_t word; i + sizeof word <= s.len; i += sizeof word) {
        memcpy(&word, s.ptr + i, sizeof word);
        word = word_lowered(word);
        memcpy(lower + i, &word, sizeof word);
    }
    for (; i < s.len; i++)
        lower[i] = to_lower(s.ptr[i]);
    return (Str){lower, s.len};
}

Str str_swap(Arena *arena, Str s, const char *set, char replacement)
{
    char *swapped = arena_alloc_unzeroed(arena, s.len);
    for (size_t i = 0; i < s.len; i++)
        swapped[i] = (char)(is_one_of(s.ptr[i], set) ? replacement : s.ptr[i]);
    return (Str){swapped, s.len};
}

Strs strs_split(Arena *arena, Str s, char separator)
{
    Strs fields = {0};
    FOR_EACH_FIELD (field, s, separator)
        PUSH(arena, fields, field);
    return fields;
}

bool strs_have(Strs list, Str s)
{
    FOR_EACH (item, list)
        if (str_eq(item, s))
            return true;
    return false;
}

bool strs_have_all(Strs list, Strs wanted)
{
    FOR_EACH (item, wanted)
        if (!strs_have(list, item))
            return false;
    return true;
}

Strs strs_without(Arena *arena, Strs list, Strs others)
{
    Map unwanted = {0};
    FOR_EACH (other, others)
        map_add(arena, &unwanted, other);
    Strs kept = {0};
    FOR_EACH (item, list)
        if (!map_get(&unwanted, item))
            PUSH(arena, kept, item);
    return kept;
}

Strs strs_sorted(Arena *arena, Strs list)
{
    Strs sorted = {0};
    FOR_EACH (item, list)
        PUSH(arena, sorted, item);
    SORT(sorted, str_compare);
    return sorted;
}

Strs strs_unique(Arena *arena, Strs list)
{
    Strs sorted = strs_sorted(arena, list);
    size_t kept = 0;
    FOR_EACH (item, sorted)
        if (kept == 0 || !str_eq(item, sorted.at[kept - 1]))
            sorted.at[kept++] = item;
    sorted.len = kept;
    return sorted;
}
