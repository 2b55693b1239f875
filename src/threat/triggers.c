// Files each trigger under its first bytes, for the sieve and for the pass that follows it. The
// prefixes of the table of tokens are triggers too, and need no pattern.
#include "threat/triggers.h"

#include "base/buf.h"
#include "secret/token.h"

static Trigger *obtain_trigger(Arena *arena, Scanner *scanner, Str text, Str next_word,
                               unsigned kinds)
{
    const Key *key = KEYS;
    while (key->size > text.len && key + 1 < KEYS + COUNT_OF(KEYS))
        key++;
    size_t slot = sieve_slot(head_of(text), key->size);
    scanner->kinds[slot] |= (uint16_t)(kinds << key->shift);
    scanner->kinds[sieve_slot(head_of(text), 3)] |= (uint16_t)(kinds << STARTS_ANY);
    Trigger **link = &scanner->triggers[slot / SLOTS_PER_CHAIN];
    while (*link && !(str_eq((*link)->text, text) && str_eq((*link)->next_word, next_word)))
        link = &(*link)->next;
    if (!*link) {
        uint64_t mask = UINT64_MAX >> 8 * (sizeof mask - MIN(text.len, sizeof mask));
        *link = NEW(arena, Trigger);
        **link = (Trigger){.head = head_of(text) & mask,
                           .head_mask = mask,
                           .text = text,
                           .next_word = next_word,
                           .key_size = key->size};
    }
    return *link;
}

typedef struct {
    Arena *arena;
    Scanner *scanner;
    size_t rule;
    bool accompanies;
} Filing;

static void add_form(Filing f, Str text, Str next_word)
{
    Trigger *trigger = obtain_trigger(f.arena, f.scanner, text, next_word, RULES[f.rule].reads);
    if (f.accompanies)
        rules_add(&trigger->accompanies, f.rule);
    else
        rules_add(&trigger->triggers, f.rule);
}

static void add_words(Filing f, Str words)
{
    FOR_EACH_FIELD (text, words, '|') {
        add_form(f, text, S(""));
        // A line may be wrapped at any of its spaces.
        for (size_t at = 2; at < text.len; at++) {
            if (text.ptr[at] != ' ')
                continue;
            Str rest = str_skip(text, at + 1);
            Str next_word = str_take(rest, str_span(rest, ALNUM));
            add_form(f, fmt(f.arena, "{}\n", str_take(text, at)), next_word);
            if (!rest.len)
                break;
            add_form(f, fmt(f.arena, "{} \n", str_take(text, at)), next_word);
            add_form(f, fmt(f.arena, "{} \\\n", str_take(text, at)), next_word);
        }
    }
}

Scanner *scanner_new(Arena *arena)
{
    Scanner *scanner = NEW(arena, Scanner);
    scanner->sift = sifters()[0];
    for (size_t i = 0; i < RULE_COUNT; i++) {
        Filing filing = {.arena = arena, .scanner = scanner, .rule = i};
        add_words(filing, str(RULES[i].triggers));
        filing.accompanies = true;
        add_words(filing, str(RULES[i].with));
    }
    FOR_ROWS (kind, TOKEN_KINDS, prefix)
        obtain_trigger(arena, scanner, str(kind->prefix), S(""), TOKEN_TEXTS)->starts_token = true;
    return scanner;
}

void scanner_free(Scanner *scanner)
{
    patterns_free(&scanner->patterns);
}
