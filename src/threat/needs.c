// Reads a pattern into a list of steps: one for each three literal bytes in a row, and one for each
// literal sign. A step that finds its bytes leads on through its alternative, and one that does not
// leads to the next alternative. Whatever is optional, negated or not literal makes no step.
#include "threat/needs.h"

#include <stdlib.h>

// Where a step leads, if not to another. Past the last step, the needs are met.
enum { END_OF_GROUP = UINT16_MAX - 1, UNMET = UINT16_MAX };

typedef struct {
    uint16_t slot;
    uint16_t next[2]; // By whether the text has the slot
} Step;

struct Needs {
    size_t count;
    Step steps[];
};

// Of the three low bytes. The first slots are those of single bytes.
static inline size_t trigram_slot(uint32_t bytes)
{
    return UINT8_MAX + 1 + (size_t)((bytes | 0x202020U) * 0x9E377900U >> (32 - TRIGRAM_BITS));
}

void trigrams_read(Trigrams *trigrams, Str text)
{
    uint8_t mark = ++trigrams->mark;
    uint32_t recent = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        recent = recent << 8 | byte;
        trigrams->slots[byte] = mark;
        trigrams->slots[trigram_slot(recent)] = mark;
    }
}

bool needs_are_met(const Needs *needs, const Trigrams *text)
{
    size_t at = 0;
    while (at < needs->count) {
        const Step *step = &needs->steps[at];
        at = step->next[text->slots[step->slot] == text->mark];
    }
    return at != UNMET;
}

typedef struct {
    Str rest;
    Needs *needs;
    bool is_unknown;
} Parser;

static inline char take_byte(Parser *p)
{
    char c = str_at(p->rest, 0);
    p->rest = str_skip(p->rest, 1);
    return c;
}

static void skip_class(Parser *p)
{
    str_eat(&p->rest, "^");
    str_eat(&p->rest, "]");
    for (char c; (c = take_byte(p)) && c != ']';) {
        if (c == '\\')
            p->is_unknown |= is_one_of(take_byte(p), "Qc");
        else if (c == '[')
            p->is_unknown |= str_starts(p->rest, ":");
    }
}

typedef enum { ONCE, AT_LEAST_ONCE, PERHAPS_NEVER } Repeat;

static inline Repeat read_repeat(Parser *p)
{
    char mark = str_at(p->rest, 0);
    if (mark != '?' && mark != '*' && mark != '+' && mark != '{')
        return ONCE;
    take_byte(p);
    bool is_needed = mark == '+';
    if (mark == '{') {
        Str counts = str_cut(&p->rest, '}');
        p->is_unknown |= !is_digit(str_at(counts, 0));
        is_needed = str_at(counts, 0) != '0';
    }
    if (!str_eat(&p->rest, "+"))
        str_eat(&p->rest, "?");
    return is_needed ? AT_LEAST_ONCE : PERHAPS_NEVER;
}

// The literal bytes that come just before a place in the pattern.
typedef struct {
    uint32_t recent;
    size_t count;
} Literals;

static void read_alternatives(Parser *p, Literals before);

// After its opening bracket.
static void read_group(Parser *p, Literals before)
{
    if (str_eat(&p->rest, "*SKIP)") || str_eat(&p->rest, "*F)") || str_eat(&p->rest, "?i)"))
        return;
    bool is_negated = str_eat(&p->rest, "?!") || str_eat(&p->rest, "?<!");
    if (is_negated || str_eat(&p->rest, "?<="))
        before.count = 0;
    else if (!str_eat(&p->rest, "?:") && !str_eat(&p->rest, "?i:") && !str_eat(&p->rest, "?-i:") &&
             !str_eat(&p->rest, "?="))
        p->is_unknown = true;
    size_t first = p->needs->count;
    read_alternatives(p, before);
    take_byte(p);
    if (is_negated)
        p->needs->count = first;
}

// Returns the byte that it stands for, or 0 if it is no literal. A space is none, since it may be
// all that is left of something that was blanked.
static inline char read_atom(Parser *p, Literals before)
{
    char c = take_byte(p);
    switch (c) {
    case '(':
        read_group(p, before);
        return 0;
    case '[':
        skip_class(p);
        return 0;
    case '\\':
        c = take_byte(p);
        if (!is_alnum(c))
            return c;
        p->is_unknown |= !is_one_of(c, "sbwSdnBDWhrt");
        return 0;
    case '.':
    case '^':
    case '$':
    case ' ':
        return 0;
    default:
        return c;
    }
}

static void add_step(Needs *needs, size_t slot)
{
    size_t at = needs->count++;
    needs->steps[at] = (Step){.slot = (uint16_t)slot, .next = {UNMET, (uint16_t)(at + 1)}};
}

static void read_sequence(Parser *p, Literals run)
{
    while (p->rest.len && p->rest.ptr[0] != '|' && p->rest.ptr[0] != ')') {
        size_t first = p->needs->count;
        unsigned char literal = (unsigned char)read_atom(p, run);
        Repeat repeat = read_repeat(p);
        if (repeat == PERHAPS_NEVER)
            p->needs->count = first;
        if (!literal || repeat != ONCE) {
            run.count = 0;
            continue;
        }
        run.recent = run.recent << 8 | literal;
        if (++run.count >= 3)
            add_step(p->needs, trigram_slot(run.recent));
        else if (!is_alpha(literal))
            add_step(p->needs, literal);
    }
}

// Makes the steps from `first` on that lead to one place, on this outcome, lead to another.
static void redirect(Needs *needs, size_t first, bool is_found, size_t from, size_t to)
{
    for (Step *step = needs->steps + first; step < needs->steps + needs->count; step++)
        if (step->next[is_found] == from)
            step->next[is_found] = (uint16_t)to;
}

static void read_alternatives(Parser *p, Literals before)
{
    Needs *needs = p->needs;
    size_t first = needs->count;
    bool one_needs_nothing = false;
    for (;;) {
        size_t start = needs->count;
        read_sequence(p, before);
        one_needs_nothing |= needs->count == start;
        if (!str_eat(&p->rest, "|"))
            break;
        redirect(needs, start, true, needs->count, END_OF_GROUP);
        redirect(needs, start, false, UNMET, needs->count);
    }
    if (one_needs_nothing)
        needs->count = first;
    redirect(needs, first, true, END_OF_GROUP, needs->count);
}

Needs *needs_of(const char *pattern)
{
    Parser parser = {.rest = str(pattern)};
    parser.needs = malloc(sizeof(Needs) + parser.rest.len * sizeof(Step));
    if (!parser.needs)
        abort();
    parser.needs->count = 0;
    read_alternatives(&parser, (Literals){0});
    if (parser.is_unknown || parser.needs->count >= END_OF_GROUP)
        parser.needs->count = 0;
    return parser.needs;
}
