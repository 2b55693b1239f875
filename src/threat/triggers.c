// Files each trigger under its first bytes, for the sieve and for the pass that follows it. The
// prefixes of the table of tokens are triggers too, and need no pattern.
#include "threat/triggers.h"

#include "base/buf.h"
#include "secret/token.h"

static Trigger *obtain_trigger(Arena *arena, Scanner *scanner, Str text, unsigned kinds)
{
    const Key *key = KEYS;
    while (key->size > text.len && key[1].size)
        key++;
    size_t slot = sieve_slot(head_of(text), key->size);
    scanner->kinds[slot] |= (uint16_t)(kinds << key->shift);
    scanner->kinds[sieve_slot(head_of(text), 3)] |= (uint16_t)(kinds << STARTS_ANY);
    Trigger **link = &scanner->triggers[slot >> 2];
    while (*link && !str_eq((*link)->text, text))
        link = &(*link)->next;
    if (!*link) {
        *link = NEW(arena, Trigger);
        **link = (Trigger){.head = head_of(text), .text = text, .key_size = key->size};
    }
    return *link;
}

static void add_words(Arena *arena, Scanner *scanner, size_t rule, Str words, bool accompany)
{
    Strs forms = {0};
    FOR_EACH_FIELD (text, words, '|') {
        PUSH(arena, forms, text);
        // A line may be wrapped at any of its spaces.
        for (size_t at = 2; at < text.len; at++) {
            if (text.ptr[at] != ' ')
                continue;
            PUSH(arena, forms, fmt(arena, "{}\n", str_take(text, at)));
            PUSH(arena, forms, fmt(arena, "{} \n", str_take(text, at)));
            PUSH(arena, forms, fmt(arena, "{} \\\n", str_take(text, at)));
        }
    }
    FOR_EACH (text, forms) {
        Trigger *trigger = obtain_trigger(arena, scanner, text, RULES[rule].reads);
        *(accompany ? &trigger->accompanies : &trigger->triggers) |= (RuleSet)1 << rule;
    }
}

Scanner *scanner_new(Arena *arena)
{
    Scanner *scanner = NEW(arena, Scanner);
    scanner->sift = sifters()[0];
    for (size_t i = 0; i < RULE_COUNT; i++) {
        add_words(arena, scanner, i, str(RULES[i].triggers), false);
        add_words(arena, scanner, i, str(RULES[i].with), true);
    }
    FOR_ROWS (kind, TOKEN_KINDS, prefix)
        obtain_trigger(arena, scanner, str(kind->prefix), TOKEN_TEXTS)->starts_token = true;
    return scanner;
}

void scanner_free(Scanner *scanner)
{
    patterns_free(&scanner->patterns);
}
