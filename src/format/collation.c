#include "format/collation.h"

#include "base/vec.h"

static size_t weight(char c)
{
    static const char punctuation[] = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    const char *mark = memchr(punctuation, c, sizeof punctuation - 1);
    return mark ? (size_t)(mark - punctuation) : sizeof punctuation + (unsigned char)to_lower(c);
}

int collate(Str a, Str b)
{
    for (size_t i = 0; i < MIN(a.len, b.len); i++)
        if (to_lower(a.ptr[i]) != to_lower(b.ptr[i]))
            return ORDER(weight(a.ptr[i]), weight(b.ptr[i]));
    return a.len == b.len ? str_cmp(b, a) : ORDER(a.len, b.len);
}
