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

// Severity first, then anything that needs attention, then cost.
static size_t badness(const Value *item)
{
    enum { STEP = 1 << 28 };
    Str severity = value_get_text(item, "severity");
    Str status = value_get_text(item, "status");
    size_t rank = str_in_nocase(severity, "critical")         ? 5
                  : str_in_nocase(severity, "error high")     ? 4
                  : str_in_nocase(severity, "warning medium") ? 3
                  : (status.len && !str_in(status, "SYNCED UNMANAGED")) ||
                          str_starts(value_text(item), "[error]")
                      ? 2
                      : str_is(value_get_text(item, "verification_level"), "RUNTIME_VERIFIED");
    FOR_EACH_FIELD (key, S("risk_score billed_tokens estimated_tokens"), ' ')
        if (value_is(value_key(item, key), VALUE_INTEGER))
            return rank * STEP + MIN(str_to_count(value_key(item, key)->text), STEP - 1);
    return rank * STEP;
}

typedef struct {
    size_t index, badness;
} Rank;

static int worst_first(const void *a, const void *b)
{
    return ORDER(((const Rank *)b)->badness, ((const Rank *)a)->badness);
}

static int in_order(const void *a, const void *b)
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
        PUSH(t->arena, ranks, (Rank){i, is_cut ? badness(element_of(value, i)) : 0});
    if (is_cut) {
        SORT(ranks, worst_first);
        ranks.len = t->most_items;
        SORT(ranks, in_order);
        *OBTAIN(t->arena, &t->left_out, t->key, size_t) += count - ranks.len;
    }
    Value *copy = value_new(t->arena, value->kind, S(""));
    FOR_EACH (rank, ranks) {
        const Value *element = trimmed(t, element_of(value, rank.index));
        if (value->kind == VALUE_MAP)
            PUSH(t->arena, copy->members, (Member){value->members.at[rank.index].key, element});
        else
            PUSH(t->arena, copy->items, element);
    }
    return copy;
}

static Value *cut_to(Arena *arena, const Value *document, size_t most_items, Str command)
{
    Trimmer t = {arena, most_items};
    Object top = object(arena);
    FOR_EACH (member, document->members) {
        t.key = member.key;
        PUSH(arena, top.map->members, (Member){member.key, trimmed(&t, member.value)});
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
    bool does = text.len <= most_tokens * LONGEST_TOKEN && !count_tokens_over(text, most_tokens);
    arena_free(&scratch);
    return does;
}

Value *trim_document(Arena *arena, const Value *document, size_t most_tokens, Str command)
{
    if (fits(document, most_tokens))
        return value_copy(arena, document);
    size_t most_items = 0;
    for (size_t step = MOST_ITEMS / 2; step; step /= 2) {
        Arena scratch = {0};
        most_items +=
            fits(cut_to(&scratch, document, most_items + step, command), most_tokens) ? step : 0;
        arena_free(&scratch);
    }
    return cut_to(arena, document, most_items, command);
}
