// Starting from bytes, the neighbouring parts whose concatenation has the lowest rank are merged,
// until no such pair is in the vocabulary.
#include "format/merges.h"

#include "format/vocabulary.h"

enum { NO_RANK = 1 << VOCABULARY_RANK_BITS };

static uint32_t rank_of(Str token)
{
    if (token.len > VOCABULARY_LONGEST)
        return NO_RANK;
    uint64_t hash = vocabulary_hash(token);
    for (size_t at = hash % VOCABULARY_SLOTS; vocabulary_slots[at];
         at = (at + 1) % VOCABULARY_SLOTS) {
        uint64_t rank = (vocabulary_slots[at] ^ vocabulary_tag(hash)) - 1;
        if (rank < NO_RANK)
            return (uint32_t)rank;
    }
    return NO_RANK;
}

// A tournament tree finds the next merge, so that a megabyte of one letter is not quadratic.
typedef struct {
    Str piece;
    size_t leaves; // A power of two
    uint32_t
        *ranks;     // Leaf i: the rank of the part at byte i joined to the next. Above: the lowest.
    uint8_t *sizes; // A part's size, at its first and at its last byte
} Merger;

static uint32_t rank_of_pair(const Merger *m, size_t start)
{
    size_t next = start + m->sizes[start];
    if (next == m->piece.len)
        return NO_RANK;
    return rank_of((Str){m->piece.ptr + start, (size_t)m->sizes[start] + m->sizes[next]});
}

static void set_rank(const Merger *m, size_t start, uint32_t rank)
{
    for (size_t node = m->leaves + start; node && m->ranks[node] != rank; node /= 2) {
        m->ranks[node] = rank;
        rank = MIN(rank, m->ranks[node ^ 1]);
    }
}

static void merge_lowest(const Merger *m)
{
    size_t node = 1;
    while (node < m->leaves)
        node = 2 * node + (m->ranks[2 * node] != m->ranks[node]);
    size_t start = node - m->leaves;
    size_t next = start + m->sizes[start];
    uint8_t size = (uint8_t)(m->sizes[start] + m->sizes[next]);
    m->sizes[start] = m->sizes[start + size - 1] = size;

    set_rank(m, next, NO_RANK);
    set_rank(m, start, rank_of_pair(m, start));
    if (start) {
        size_t previous = start - m->sizes[start - 1];
        set_rank(m, previous, rank_of_pair(m, previous));
    }
}

static size_t count_merged(Str piece)
{
    enum { USUAL = 64 };
    uint32_t usual_ranks[2 * USUAL];
    uint8_t usual_sizes[USUAL];
    Merger m = {.piece = piece, .leaves = 2, .ranks = usual_ranks, .sizes = usual_sizes};
    while (m.leaves < piece.len)
        m.leaves *= 2;
    Arena scratch = {0};
    if (m.leaves > USUAL) {
        m.ranks = NEW_ARRAY(&scratch, uint32_t, 2 * m.leaves);
        m.sizes = NEW_ARRAY(&scratch, uint8_t, piece.len);
    }
    memset(m.sizes, 1, piece.len);
    for (size_t start = 0; start < m.leaves; start++) {
        uint32_t held =
            start + 1 < piece.len ? byte_pair_ranks[byte_pair_slot(piece.ptr + start)] : 0;
        m.ranks[m.leaves + start] = held ? held - 1 : NO_RANK;
    }
    for (size_t node = m.leaves - 1; node; node--)
        m.ranks[node] = MIN(m.ranks[2 * node], m.ranks[2 * node + 1]);
    m.ranks[0] = NO_RANK;

    size_t parts = piece.len;
    for (; m.ranks[1] != NO_RANK; parts--)
        merge_lowest(&m);
    arena_free(&scratch);
    return parts;
}

size_t tokens_in_piece(Str piece)
{
    return rank_of(piece) != NO_RANK ? 1 : count_merged(piece);
}
