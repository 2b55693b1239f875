// Cutting a result down to what a model should be sent. Every list, and every map that is keyed by
// data, is held to the same number of items: the most that will fit. So only the longest lose any.
#include "base/map.h"
#include "base/utf8.h"
#include "format/tokens.h"
#include "mcp/server.h"

// No record has as many keys as this.
enum { LARGEST_RECORD = 32 };
enum { MOST_ITEMS = 8192, CHARACTERS_PER_ITEM = 100, SHORTEST_TEXT = 400, LONGEST_TOKEN = 16 };

typedef struct {
    Arena *arena;
    size_t most_items;
    Map left_out; // size_t, by top-level key
    Str key;
} Trimmer;

// Trimming sees only JSON, so it goes by the keys and the fixed words that the results use.
static size_t urgency(const Value *item)
{
    enum { ORDINARY, VERIFIED, NEEDS_ATTENTION, WARNING, ERROR, CRITICAL };
    Str severity = value_get_text(item, "severity");
    Str status = value_get_text(item, "status");
    if (str_in_nocase(severity, "critical"))
        return CRITICAL;
    if (str_in_nocase(severity, "error high"))
        return ERROR;
    if (str_in_nocase(severity, "warning medium"))
        return WARNING;
    if (status.len && !str_in(status, "SYNCED UNMANAGED"))
        return NEEDS_ATTENTION;
    if (str_starts(value_text(item), "[error]"))
        return NEEDS_ATTENTION;
    if (str_is(value_get_text(item, "verification_level"), "RUNTIME_VERIFIED"))
        return VERIFIED;
    return ORDINARY;
}

// Urgency first, then risk or cost.
static size_t priority(const Value *item)
{
    enum { STEP = 1 << 28 };
    FOR_EACH_FIELD (key, S("risk_score billed_tokens estimated_tokens"), ' ')
        if (value_is(value_key(item, key), VALUE_INTEGER))
            return urgency(item) * STEP + MIN(str_to_count(value_key(item, key)->text), STEP - 1);
    return urgency(item) * STEP;
}

typedef struct {
    size_t index, priority;
} Rank;

static int by_priority(const void *a, const void *b)
{
    return ORDER(((const Rank *)b)->priority, ((const Rank *)a)->priority);
}

static int by_index(const void *a, const void *b)
{
    return ORDER(((const Rank *)a)->index, ((const Rank *)b)->index);
}

static const Value *element_of(const Value *container, size_t index)
{
    return container->kind == VALUE_MAP ? container->members.at[index].value
                                        : container->items.at[index];
}

static const Value *trimmed_text(Trimmer *t, const Value *value)
{
    Str kept = utf8_take(value->text, SHORTEST_TEXT + t->most_items * CHARACTERS_PER_ITEM);
    if (kept.len == value->text.len)
        return value;
    *OBTAIN(t->arena, &t->left_out, fmt(t->arena, "{} (bytes)", t->key), size_t) +=
        value->text.len - kept.len;
    return value_string(t->arena, fmt(t->arena, "{}…", kept));
}

static const Value *trimmed(Trimmer *t, const Value *value)
{
    if (value->kind != VALUE_LIST && value->kind != VALUE_MAP)
        return trimmed_text(t, value);
    size_t count = value->members.len + value->items.len;
    bool is_cut = count > t->most_items && (value->kind == VALUE_LIST || count > LARGEST_RECORD);
    VEC(Rank) ranks = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(t->arena, ranks, (Rank){.index = i});
    if (is_cut) {
        for (size_t i = 0; i < count; i++)
            ranks.at[i].priority = priority(element_of(value, i));
        SORT(ranks, by_priority);
        ranks.len = t->most_items;
        SORT(ranks, by_index);
        *OBTAIN(t->arena, &t->left_out, t->key, size_t) += count - ranks.len;
    }
    Value *copy = value_new(t->arena, value->kind, S(""));
    FOR_EACH (rank, ranks) {
        const Value *element = trimmed(t, element_of(value, rank.index));
        if (value->kind == VALUE_MAP)
            PUSH(t->arena, copy->members,
                 (Member){.key = value->members.at[rank.index].key, .value = element});
        else
            PUSH(t->arena, copy->items, element);
    }
    return copy;
}

static Value *cut_to(Arena *arena, const Value *document, size_t most_items, Str command)
{
    Trimmer t = {.arena = arena, .most_items = most_items};
    Object top = object(arena);
    FOR_EACH (member, document->members) {
        t.key = member.key;
        PUSH(arena, top.map->members,
             (Member){.key = member.key, .value = trimmed(&t, member.value)});
    }
    Object truncated = put_object(top, "truncated");
    Object left_out = put_object(truncated, "left_out");
    FOR_EACH (entry, t.left_out.items)
        put_count(left_out, str_c(arena, entry.key), *(const size_t *)entry.value);
    put_text(truncated, "command", command);
    return top.map;
}

static bool fits(const Value *document, size_t most_tokens)
{
    Arena scratch = {0};
    Str text = json_text(&scratch, document, JSON_TERSE);
    bool is_short_enough =
        text.len <= most_tokens * LONGEST_TOKEN && !count_tokens_over(text, most_tokens);
    arena_free(&scratch);
    return is_short_enough;
}

Value *mcp_trim_document(Arena *arena, const Value *document, size_t most_tokens, Str command)
{
    if (fits(document, most_tokens))
        return value_copy(arena, document);
    // A binary search for the largest number that fits.
    size_t most_items = 0;
    for (size_t step = MOST_ITEMS / 2; step; step /= 2) {
        Arena scratch = {0};
        if (fits(cut_to(&scratch, document, most_items + step, command), most_tokens))
            most_items += step;
        arena_free(&scratch);
    }
    return cut_to(arena, document, most_items, command);
}
