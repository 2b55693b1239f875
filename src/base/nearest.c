// Ranks candidates by their edit distance from what was typed, in any case.
#include "base/nearest.h"

#include "base/buf.h"

enum { LONGEST_COMPARED = 128 };

// Edits between two words, counting a swap of neighbours as one.
static size_t edit_distance(Str a, Str b)
{
    size_t rows[3][LONGEST_COMPARED + 1] = {0};
    for (size_t i = 0; i <= a.len; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b.len; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t replace = above[j - 1] + (to_lower(a.ptr[i - 1]) != to_lower(b.ptr[j - 1]));
            row[j] = MIN(replace, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a.len % 3][b.len];
}

// Lower is nearer. Part of a name ("claude") ranks just behind one typing slip.
static size_t distance_rank(Str typed, Str candidate)
{
    if (typed.len > LONGEST_COMPARED || candidate.len > LONGEST_COMPARED)
        return SIZE_MAX;
    size_t edits = edit_distance(typed, candidate);
    size_t rank = edits <= (typed.len + 2) / 3 ? 2 * edits : SIZE_MAX;
    bool is_part = typed.len >= 3 && str_find(candidate, typed) != NOT_FOUND;
    return is_part ? MIN(rank, 3) : rank;
}

Str did_you_mean(Arena *arena, Str typed, Strs candidates)
{
    Str nearest = {0};
    size_t best = SIZE_MAX;
    FOR_EACH (candidate, candidates) {
        size_t rank = distance_rank(typed, candidate);
        if (rank < best) {
            best = rank;
            nearest = candidate;
        }
    }
    if (!nearest.len)
        return S("");
    return fmt(arena, "; did you mean '{}'?", nearest);
}

static Str without_separators(Str word, char *letters)
{
    size_t count = 0;
    for (size_t i = 0; i < word.len; i++)
        if (!is_one_of(word.ptr[i], "-_ "))
            letters[count++] = word.ptr[i];
    return (Str){letters, count};
}

// "nmae" for "name"
static bool swaps_neighbours(Str a, Str b)
{
    size_t i = 0;
    while (i < a.len && a.ptr[i] == str_at(b, i))
        i++;
    return i + 1 < a.len && a.ptr[i] == str_at(b, i + 1) && a.ptr[i + 1] == str_at(b, i) &&
           str_eq(str_skip(a, i + 2), str_skip(b, i + 2));
}

// 0 for the same letters, 1 for a slip, and more for another word.
static size_t count_slips(Str typed, Str candidate)
{
    enum { SHORTEST_WITH_SWAP = 4, SHORTEST_WITH_SLIP = 5 };
    char a[LONGEST_COMPARED];
    char b[LONGEST_COMPARED];
    if (typed.len > LONGEST_COMPARED || candidate.len > LONGEST_COMPARED)
        return SIZE_MAX;
    typed = without_separators(typed, a);
    candidate = without_separators(candidate, b);
    if (str_eq_nocase(typed, candidate))
        return 0;
    size_t longer = MAX(typed.len, candidate.len);
    if (longer == SHORTEST_WITH_SWAP && swaps_neighbours(typed, candidate))
        return 1;
    if (longer < SHORTEST_WITH_SLIP || longer - MIN(typed.len, candidate.len) > 1)
        return SIZE_MAX;
    return edit_distance(typed, candidate);
}

Str slip_of(Str typed, Strs candidates)
{
    for (size_t slips = 0; slips <= 1; slips++) {
        Str found = {0};
        FOR_EACH (candidate, candidates) {
            if (count_slips(typed, candidate) != slips || str_eq(candidate, found))
                continue;
            if (found.len)
                return S("");
            found = candidate;
        }
        if (found.len)
            return found;
    }
    return S("");
}
