// Byte strings that carry their length. They may hold NULs and are never changed in place.
#pragma once

#include "base/vec.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// A zeroed Str is empty.
typedef struct {
    const char *ptr;
    size_t len;
} Str;

typedef VEC(Str) Strs;

#define S(literal) ((Str){"" literal, sizeof(literal) - 1})
#define NOT_FOUND SIZE_MAX

static inline Str str(const char *text)
{
    return (Str){text, text ? strlen(text) : 0};
}

static inline bool str_eq(Str a, Str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(Str a, const char *b)
{
    return str_eq(a, str(b));
}

// The first `count` bytes, and what follows them. Both stop at the end of the string.
static inline Str str_take(Str s, size_t count)
{
    return (Str){s.ptr, MIN(count, s.len)};
}

static inline Str str_skip(Str s, size_t count)
{
    count = MIN(count, s.len);
    return count ? (Str){s.ptr + count, s.len - count} : s;
}

// The byte at `index`, or NUL past the end.
static inline char str_at(Str s, size_t index)
{
    return (char)(index < s.len ? s.ptr[index] : '\0');
}

static inline bool str_starts(Str s, const char *prefix)
{
    return str_is(str_take(s, strlen(prefix)), prefix);
}

static inline bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_upper(int c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(int c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_alpha(int c)
{
    return is_upper(c) || is_lower(c);
}

static inline bool is_alnum(int c)
{
    return is_alpha(c) || is_digit(c);
}

static inline bool is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_one_of(int c, const char *set)
{
    for (; set && *set; set++)
        if (*set == c && c > 0)
            return true;
    return false;
}

static inline char to_lower(char c)
{
    return (char)(is_upper(c) ? c + ('a' - 'A') : c);
}

// Of a hexadecimal digit.
static inline int hex_value(char digit)
{
    return is_digit(digit) ? digit - '0' : to_lower(digit) - 'a' + 10;
}

#define DIGITS "0123456789"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define ALNUM DIGITS LOWER UPPER
#define HEX_DIGITS DIGITS "abcdefABCDEF"

int str_cmp(Str a, Str b);
int str_compare(const void *a, const void *b); // For SORT.
bool str_eq_nocase(Str a, Str b);
bool str_ends(Str s, const char *suffix);
bool str_ends_nocase(Str s, Str suffix);
size_t str_find(Str s, Str needle);
size_t str_find_last(Str s, char c);
bool str_has(Str s, const char *needle);
size_t str_count(Str s, char c);

// The number that its leading digits make, or SIZE_MAX if that is too large.
size_t str_to_count(Str s);

// How many leading bytes are in `set`, and how many are not.
size_t str_span(Str s, const char *set);
size_t str_span_not(Str s, const char *set);
bool str_all(Str s, const char *set); // False when empty.
bool str_any(Str s, const char *set);

// These remove the affix when it is there, and say whether it was.
static inline bool str_eat(Str *s, const char *prefix)
{
    if (!str_starts(*s, prefix))
        return false;
    *s = str_skip(*s, strlen(prefix));
    return true;
}

bool str_eat_end(Str *s, const char *suffix);

// Returns what precedes the first `separator` (or everything), leaving the rest in `*rest`.
Str str_cut(Str *rest, char separator);
bool str_next(Str *rest, char separator, Str *field);

#define FOR_EACH_FIELD(field, text, separator) \
    for (Str field##_rest = (text), field; str_next(&field##_rest, separator, &field);)

// Whether `word` is in a space-separated list, exactly or in any ASCII case.
bool str_in(Str word, const char *list);
bool str_in_nocase(Str word, const char *list);

Str str_copy(Arena *arena, Str s);
const char *str_c(Arena *arena, Str s);
Str str_lower(Arena *arena, Str s); // ASCII only.

Str str_swap(Arena *arena, Str s, const char *set, char replacement);

Strs strs_split(Arena *arena, Str s, char separator);
bool strs_have(Strs list, Str s);
bool strs_have_all(Strs list, Strs wanted);
// The items of `list` that `others` lacks, in their order.
Strs strs_without(Arena *arena, Strs list, Strs others);
Strs strs_sorted(Arena *arena, Strs list);
Strs strs_unique(Arena *arena, Strs list); // Sorted, too.
