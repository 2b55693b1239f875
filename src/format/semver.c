// Validates and compares versions as text, so that a number of any length is safe.
#include "format/semver.h"

static bool is_number(Str text)
{
    return str_all(text, DIGITS) && (text.len == 1 || text.ptr[0] != '0');
}

static bool are_identifiers(Str text, bool numbers_are_strict)
{
    FOR_EACH_FIELD (part, text, '.')
        if (!str_all(part, ALNUM "-") ||
            (numbers_are_strict && str_all(part, DIGITS) && !is_number(part)))
            return false;
    return text.len && !str_ends(text, ".");
}

bool is_semver(Str text)
{
    Str build = text;
    Str pre = str_cut(&build, '+');
    bool has_build = pre.len < text.len;
    bool has_pre = str_has(pre, "-");
    Str core = str_cut(&pre, '-');
    return str_count(core, '.') == 2 && str_all(core, DIGITS ".") && are_identifiers(core, true) &&
           (!has_pre || are_identifiers(pre, true)) &&
           (!has_build || are_identifiers(build, false));
}

static int compare_identifiers(Str a, Str b)
{
    while (a.len && b.len) {
        Str first = str_cut(&a, '.');
        Str second = str_cut(&b, '.');
        int order = ORDER(!is_number(first), !is_number(second));
        if (!order && is_number(first))
            order = ORDER(first.len, second.len);
        if (!order)
            order = str_cmp(first, second);
        if (order)
            return order;
    }
    return ORDER(a.len, b.len);
}

int semver_compare(Str a, Str b)
{
    a = str_take(a, str_span_not(a, "+"));
    b = str_take(b, str_span_not(b, "+"));
    Str core = str_cut(&a, '-');
    int order = compare_identifiers(core, str_cut(&b, '-'));
    if (!order) // A release comes after its pre-releases.
        order = ORDER(!a.len, !b.len);
    if (!order)
        order = compare_identifiers(a, b);
    return order;
}
