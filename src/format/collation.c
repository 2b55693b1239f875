// Compares two strings up to three times, each time by a finer difference. It approximates
// Unicode's default collation, and depends on no locale.
#include "format/collation.h"

#include "base/utf8.h"

#include <utf8proc.h>

typedef enum { BY_LETTER, BY_ACCENT, BY_CASE } Strength;

static int32_t weight(int32_t code, Strength strength)
{
    static const char order[] = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$" DIGITS LOWER;
    int32_t lower = utf8proc_tolower(code);
    int32_t parts[4] = {lower};
    utf8proc_decompose_char(lower, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    if (strength == BY_CASE)
        return code != lower;
    if (strength == BY_ACCENT)
        return parts[1];
    if (is_one_of(parts[0], order))
        return (int32_t)(strchr(order, parts[0]) - order);
    return parts[0] + (int32_t)sizeof order;
}

static int compare_at(Str a, Str b, Strength strength)
{
    for (Rune x, y; a.len && b.len;) {
        utf8_next(&a, &x);
        utf8_next(&b, &y);
        if (x.code == y.code)
            continue;
        int order = ORDER(weight(x.code, strength), weight(y.code, strength));
        if (order)
            return order;
    }
    return ORDER(a.len, b.len);
}

int locale_compare(Str a, Str b)
{
    // Paths mostly start alike.
    size_t same = 0;
    while (same < MIN(a.len, b.len) && a.ptr[same] == b.ptr[same] && !(a.ptr[same] & 0x80))
        same++;
    a = str_skip(a, same);
    b = str_skip(b, same);
    int order = compare_at(a, b, BY_LETTER);
    if (!order)
        order = compare_at(a, b, BY_ACCENT);
    if (!order)
        order = compare_at(a, b, BY_CASE);
    return order;
}
