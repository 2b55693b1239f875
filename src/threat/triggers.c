// Files each trigger under its first bytes, for the sieve and for the pass that follows it. The
// prefixes of the table of tokens are triggers too, and need no pattern.
#include "threat/triggers.h"

#include "base/map.h"
#include "secret/token.h"

// A line may be wrapped at any space of a trigger after this many bytes.
enum { BEFORE_FIRST_WRAP = 2 };

static const Str WRAPS[] = {{"\n", 1}, {" \n", 2}, {" \\\n", 3}};

static void mark_slots(uint8_t *slots, uint64_t bytes, size_t key)
{
    slots[sieve_slot(bytes, KEY_SIZES[key])] |= (uint8_t)(1U << key);
    if (key)
        slots[sieve_slot(bytes, 4)] |= STARTS_LONGER;
}

static void add_head(Arena *arena, Scanner *scanner, size_t index, Str start, size_t settled)
{
    const Trigger *trigger = scanner->triggers.at[index];
    uint64_t bytes = head_of(start);
    size_t size = MIN(start.len, sizeof bytes);
    size_t key = KEY_COUNT - 1;
    while (key && KEY_SIZES[key] > size)
        key--;
    mark_slots(scanner->all_slots, bytes, key);
    if (trigger->reads & (IN_PROSE | IN_SCRIPT))
        mark_slots(scanner->file_slots, bytes, key);
    uint16_t *chain = &scanner->chains[sieve_slot(bytes, KEY_SIZES[key]) / SLOTS_PER_CHAIN];
    size_t unused_bits = 8 * (sizeof bytes - size);
    PUSH(arena, scanner->heads,
         (TriggerHead){.bytes = bytes << unused_bits,
                       .trigger = (uint16_t)index,
                       .next = *chain,
                       .unused_bits = (uint8_t)unused_bits,
                       .settled = (uint8_t)settled,
                       .is_whole = settled == trigger->text.len});
    *chain = (uint16_t)(scanner->heads.len - 1);
}

// A wrap further on does not change the head.
static void add_heads(Arena *arena, Scanner *scanner, size_t index)
{
    Str start = str_take(scanner->triggers.at[index]->text, sizeof(uint64_t));
    add_head(arena, scanner, index, start, start.len);
    for (size_t at = BEFORE_FIRST_WRAP; at < start.len; at++) {
        for (size_t i = 0; i < COUNT_OF(WRAPS) && start.ptr[at] == ' '; i++) {
            char wrapped[2 * sizeof(uint64_t)];
            memcpy(wrapped, start.ptr, at);
            memcpy(wrapped + at, WRAPS[i].ptr, WRAPS[i].len);
            add_head(arena, scanner, index, (Str){wrapped, at + WRAPS[i].len}, at);
        }
    }
}

static Trigger *obtain_trigger(Arena *arena, Map *known, Str text, unsigned reads)
{
    Trigger *trigger = OBTAIN(arena, known, text, Trigger);
    trigger->text = text;
    trigger->reads |= reads;
    return trigger;
}

Scanner *scanner_new(Arena *arena)
{
    Map known = {0};
    for (size_t i = 0; i < RULE_COUNT; i++) {
        FOR_EACH_FIELD (text, str(RULES[i].triggers), '|')
            rules_add(&obtain_trigger(arena, &known, text, RULES[i].reads)->triggers, i);
        FOR_EACH_FIELD (text, str(RULES[i].with), '|')
            rules_add(&obtain_trigger(arena, &known, text, RULES[i].reads)->accompanies, i);
    }
    FOR_ROWS (kind, TOKEN_KINDS, prefix)
        obtain_trigger(arena, &known, str(kind->prefix), TOKEN_TEXTS)->starts_token = true;

    Scanner *scanner = NEW(arena, Scanner);
    scanner->sift = sifters()[0];
    PUSH(arena, scanner->heads, (TriggerHead){0});
    FOR_EACH (item, known.items) {
        PUSH(arena, scanner->triggers, item.value);
        add_heads(arena, scanner, item_index);
    }
    return scanner;
}

// Whether the line ends here, and the next one starts with the first word of `rest`.
static bool goes_on_below(Str text, Str rest)
{
    if (!str_eat(&text, "\n") && !str_eat(&text, " \n") && !str_eat(&text, " \\\n"))
        return false;
    while (is_one_of(str_at(text, 0), " \t>#/"))
        text = str_skip(text, 1);
    for (size_t i = 0; is_alnum(str_at(rest, i)); i++)
        if (to_lower(str_at(text, i)) != to_lower(rest.ptr[i]))
            return false;
    return true;
}

static bool may_end_line(Str text, size_t at)
{
    if (text.ptr[at] != ' ' || at + 1 == text.len)
        return text.ptr[at] == '\n';
    return text.ptr[at + 1] == '\n' || text.ptr[at + 1] == '\\';
}

bool trigger_goes_on(Str text, const TriggerHead *head, const Trigger *trigger)
{
    Str wanted = trigger->text;
    for (size_t at = head->settled; at < MIN(wanted.len, text.len); at++) {
        if (wanted.ptr[at] == ' ' && may_end_line(text, at) &&
            goes_on_below(str_skip(text, at), str_skip(wanted, at + 1)))
            return true;
        if (to_lower(text.ptr[at]) != to_lower(wanted.ptr[at]))
            return false;
    }
    return true;
}

void scanner_free(Scanner *scanner)
{
    patterns_free(&scanner->patterns);
}
