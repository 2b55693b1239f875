#include "insight/instructions.h"

enum { SHARED_TERMS = 3, SHORTEST_TERM = 4, MOST_CONFLICTS = 1000, MOST_COMPARISONS = 20000000 };

static const struct {
    const char *category, *tools; // The tools are in alphabetical order.
} CHOICES[] = {
    {"JavaScript package manager", "bun npm pnpm yarn"},
    {"Python environment/package manager", "conda pipenv poetry uv"},
    {"JavaScript test runner", "jest vitest"},
    {"E2E browser test runner", "cypress playwright"},
    {"Python test runner", "pytest unittest"},
    {"Indentation style", "spaces tabs"},
};

static bool has_any(Str key, const char *words)
{
    FOR_EACH_FIELD (word, str(words), ';')
        if (find_whole_word(key, word, 0) != NOT_FOUND)
            return true;
    return false;
}

static bool is_ruled_out(Str before)
{
    (void)(str_eat_end(&before, " use ") || str_eat_end(&before, " using ") ||
           str_eat_end(&before, " run ") || str_eat_end(&before, " "));
    return str_ends(before, "never") || str_ends(before, "not") || str_ends(before, "n't") ||
           str_ends(before, "avoid") || str_ends(before, "instead of");
}

// Empty unless it picks exactly one.
static Str picked_tool(Str key, const char *tools)
{
    Str picked = {0};
    FOR_EACH_FIELD (tool, str(tools), ' ') {
        size_t at = find_whole_word(key, tool, 0);
        while (at != NOT_FOUND && is_ruled_out(str_take(key, at)))
            at = find_whole_word(key, tool, at + 1);
        if (at != NOT_FOUND && picked.len)
            return (Str){0};
        picked = at == NOT_FOUND ? picked : tool;
    }
    return picked;
}

static void add_conflict(Arena *arena, Value *conflicts, const char *category, Str summary,
                         const Directive *a, const Directive *b)
{
    Object o = add_object(arena, conflicts);
    put_text(o, "category", str(category));
    put_text(o, "summary", summary);
    put_text(o, "file_a", a->file->path);
    put_text(o, "directive_a", a->text);
    put_text(o, "file_b", b->file->path);
    put_text(o, "directive_b", b->text);
}

static void add_exclusive_choices(Arena *arena, Directives directives, Value *conflicts)
{
    Map firsts[COUNT_OF(CHOICES)] = {0}; // The Directive, by tool
    FOR_EACH (directive, directives) {
        bool picks = has_any(directive.key, "always;must;prefer;use;run;standardize on");
        for (size_t i = 0; picks && i < COUNT_OF(CHOICES); i++) {
            void **first =
                map_slot(arena, &firsts[i], picked_tool(directive.key, CHOICES[i].tools));
            *first = *first ? *first : &directives.at[directive_index];
        }
    }
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        Strs picked = {0};
        FOR_EACH_FIELD (tool, str(CHOICES[i].tools), ' ')
            if (map_get(&firsts[i], tool))
                PUSH(arena, picked, tool);
        if (picked.len > 1)
            add_conflict(
                arena, conflicts, CHOICES[i].category,
                fmt(arena, "one directive picks {} and another {}", picked.at[0], picked.at[1]),
                map_get(&firsts[i], picked.at[0]), map_get(&firsts[i], picked.at[1]));
    }
}

static Strs terms_of(Arena *arena, Str key)
{
    Strs terms = {0};
    while (key.len) {
        Str term = str_take(key, str_span(key, LOWER DIGITS));
        if (term.len >= SHORTEST_TERM &&
            !str_in(term, "always never prefer before should must avoid"))
            PUSH(arena, terms, term);
        key = str_skip(key, term.len + 1);
    }
    return strs_unique(arena, terms);
}

typedef struct {
    size_t rival; // The negative directive that `terms` are shared with, from 1
    size_t count;
    Str terms[SHARED_TERMS];
} Tally;

typedef struct {
    Arena *arena;
    Directives directives;
    Map positives; // Indexes, by term
    Tally *tallies;
    Map reported;
    size_t comparisons;
    Value *conflicts;
} Polarity;

static void add_opposites(Polarity *p, size_t index)
{
    const Directive *negative = &p->directives.at[index];
    Strs terms = terms_of(p->arena, negative->key);
    FOR_EACH (term, terms) {
        const Indexes *holders = map_get(&p->positives, term);
        for (size_t i = 0; holders && i < holders->len && p->conflicts->items.len < MOST_CONFLICTS;
             i++, p->comparisons++) {
            const Directive *positive = &p->directives.at[holders->at[i]];
            Tally *tally = &p->tallies[holders->at[i]];
            *tally = tally->rival == index + 1 ? *tally : (Tally){index + 1};
            if (positive->file == negative->file || tally->count == SHARED_TERMS)
                continue;
            tally->terms[tally->count++] = term;
            if (tally->count < SHARED_TERMS)
                continue;
            p->comparisons += 100;
            Str shared = strs_join(p->arena, (Strs){tally->terms, SHARED_TERMS}, ", ");
            bool in_order = str_cmp(negative->file->path, positive->file->path) < 0;
            if (map_add(p->arena, &p->reported,
                        fmt(p->arena, "{}\n{}\n{}", (in_order ? negative : positive)->file->path,
                            (in_order ? positive : negative)->file->path, shared)))
                add_conflict(
                    p->arena, p->conflicts, "contradictory-directive",
                    fmt(p->arena, "one forbids and one asks for something about: {}", shared),
                    negative, positive);
        }
    }
}

bool add_conflicts(Arena *arena, Directives directives, Value *conflicts)
{
    add_exclusive_choices(arena, directives, conflicts);
    Polarity p = {arena, directives, .tallies = NEW_ARRAY(arena, Tally, directives.len),
                  .conflicts = conflicts};
    Indexes negatives = {0};
    FOR_EACH (directive, directives) {
        bool is_negative = has_any(
            directive.key, "never;do not;don't;don’t;forbid;forbidden;avoid;instead of;not use");
        Strs terms = is_negative ? (Strs){0} : terms_of(arena, directive.key);
        if (is_negative)
            PUSH(arena, negatives, directive_index);
        FOR_EACH (term, terms)
            GROUP(arena, &p.positives, term, Indexes, directive_index);
    }
    FOR_EACH (index, negatives) {
        if (p.comparisons > MOST_COMPARISONS)
            return false;
        add_opposites(&p, index);
    }
    return conflicts->items.len < MOST_CONFLICTS;
}
