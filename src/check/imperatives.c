// One skill says "always X" and another "never X". The bodies are searched for those two words on
// every core, and the orders are grouped by the two words that follow, so only orders about one
// thing meet.
#include "base/bytes.h"
#include "base/memo.h"
#include "base/parallel.h"
#include "base/sha256.h"
#include "check/checker.h"
#include "check/words.h"

enum { PHRASE_WINDOW = 4, LONGEST_CLAUSE = 200, MOST_PAIRS = 20, MOST_ORDERS_PER_SKILL = 1000 };

typedef struct {
    const Asset *skill;
    bool is_always;
    Str phrase; // Its first two words that carry meaning
    Str object; // The third, if there is one
    size_t line;
    Str text; // That line
} Order;

typedef VEC(Order) Orders;

typedef struct {
    const Overlay *overlay;
    Skills skills;
    Map glue;
    Orders *orders; // For each skill
} OrderSearch;

static bool read_clause(Arena *arena, const Map *glue, Str after, Order *order)
{
    after = str_take(after, LONGEST_CLAUSE);
    Strs words = words_of(arena, str_take(after, str_span(after, ALNUM " \t-'")));
    Strs meaningful = {0};
    FOR_EACH (word, words)
        if (!map_get(glue, word) && (word_index < PHRASE_WINDOW || meaningful.len >= 2))
            PUSH(arena, meaningful, word);
    if (meaningful.len < 2)
        return false;
    order->phrase = fmt(arena, "{} {}", meaningful.at[0], meaningful.at[1]);
    order->object = meaningful.len > 2 ? meaningful.at[2] : S("");
    return true;
}

static bool is_word_at(Str text, size_t at, Str word)
{
    return str_eq_nocase(str_take(str_skip(text, at), word.len), word) &&
           !is_alnum(str_at(text, at - 1)) && is_one_of(str_at(text, at + word.len), " \t");
}

static Str line_around(Str text, size_t at)
{
    size_t from = at - MIN(at, LONGEST_CLAUSE);
    Str rest = str_take(str_skip(text, from), 3 * (size_t)LONGEST_CLAUSE);
    rest = str_skip(rest, str_find_last(str_take(rest, at - from), '\n') + 1);
    return str_cut(&rest, '\n');
}

// The third letter of "never" or "always", if the second is before it. Few other words have those.
static size_t next_v_or_w(Str text, size_t at)
{
#ifdef HAS_BYTE_VECTORS
    for (; at + sizeof(Bytes) <= text.len; at += sizeof(Bytes)) {
        Bytes second = bytes_at(text.ptr + at - 1) | 0x20;
        Bytes third = bytes_at(text.ptr + at) | 0x20;
        uint32_t hits = mask_of(
            (Bytes)(((second == 'e') & (third == 'v')) | ((second == 'l') & (third == 'w'))));
        if (hits)
            return at + (size_t)__builtin_ctz(hits);
    }
#endif
    for (; at < text.len; at++) {
        unsigned pair =
            ((unsigned)(unsigned char)text.ptr[at - 1] << 8 | (unsigned char)text.ptr[at]) | 0x2020;
        if (pair == ('e' << 8 | 'v') || pair == ('l' << 8 | 'w'))
            break;
    }
    return at;
}

static void read_orders(Arena *arena, const Map *glue, const Asset *skill, Orders *orders)
{
    Str body = skill->document.body;
    size_t line =
        1 + str_count(str_take(skill->document.text, skill->document.text.len - body.len), '\n');
    size_t counted = 0;
    for (size_t at = next_v_or_w(body, 2); at < body.len; at = next_v_or_w(body, at + 1)) {
        if (orders->len == MOST_ORDERS_PER_SKILL)
            break;
        Order order = {.is_always = to_lower(body.ptr[at]) == 'w'};
        Str word = order.is_always ? S("always") : S("never");
        if (!is_word_at(body, at - 2, word) ||
            !read_clause(arena, glue, str_skip(body, at - 2 + word.len), &order))
            continue;
        line += str_count(str_skip(str_take(body, at), counted), '\n');
        order.line = line;
        order.text = line_around(body, at);
        counted = at;
        PUSH(arena, *orders, order);
    }
}

// They do not have their `skill` yet.
static void find_orders(Arena *arena, void *shared, size_t index)
{
    const OrderSearch *search = shared;
    const Asset *skill = search->skills.at[index];
    Memo memo = MEMO(search->overlay, skill->path, "orders", arena, &search->orders[index]);
    if (memo_recall(memo))
        return;
    read_orders(memo.arena, &search->glue, skill, &search->orders[index]);
    memo_keep(memo);
}

static bool conflict(Order always, Order never)
{
    return always.is_always && !never.is_always && !str_eq(always.skill->name, never.skill->name) &&
           (!always.object.len || !never.object.len || str_eq(always.object, never.object));
}

static void report_orders(Checker *c, Map *digests, Orders orders)
{
    Finding *f = finding_new(c, S(""));
    Strs judged = {0};
    FOR_EACH (order, orders) {
        finding_cite(c, f, order.skill->path, order.line, order.text);
        if (f->skills.len && LAST(f->skills) == order.skill)
            continue;
        finding_add_skill(c, f, order.skill);
        Str *digest = OBTAIN(c->arena, digests, order.skill->path, Str);
        if (!digest->len)
            *digest = sha256(
                c->arena, fmt(c->arena, "{}\n{}", order.skill->name, order.skill->document.body));
        PUSH(c->arena, judged, *digest);
    }
    f->message = fmt(c->arena, "{} give opposite orders about '{}'",
                     checker_skill_names(c, f->skills), orders.at[0].phrase);
    finding_add_advice(c, f, "Align the orders, or say in which case each applies");
    fingerprint_hashes(c, f, judged, orders.at[0].phrase);
}

// One finding a pair, unless so many skills disagree that pairs would bury the report.
static void report_conflicts(Checker *c, Map *digests, Orders orders)
{
    VEC(Orders) pairs = {0};
    FOR_EACH (always, orders) {
        if (!always.is_always)
            continue;
        FOR_EACH (never, orders) {
            if (!conflict(always, never))
                continue;
            if (pairs.len == MOST_PAIRS) {
                report_orders(c, digests, orders);
                return;
            }
            Orders pair = {0};
            PUSH(c->arena, pair, always);
            PUSH(c->arena, pair, never);
            PUSH(c->arena, pairs, pair);
        }
    }

    FOR_EACH (pair, pairs)
        report_orders(c, digests, pair);
}

static bool has_both_kinds(Orders orders)
{
    FOR_EACH (order, orders)
        if (order.is_always != orders.at[0].is_always)
            return true;
    return false;
}

static void opposing_imperatives(Checker *c)
{
    OrderSearch search = {
        .overlay = c->loadout->context->overlay,
        .glue = word_set(
            c->arena, "a an the to of in on at by for with from into as about over before after "
                      "it its this that these those them they their you your any all everywhere")};
    FOR_EACH (skill, c->active)
        if (asset_is_skill_md(skill) && !failed(skill->document.error))
            PUSH(c->arena, search.skills, skill);
    search.orders = NEW_ARRAY(c->arena, Orders, search.skills.len);
    parallel_for(c->loadout->context, "reading orders", search.skills.len, find_orders, &search);

    Map by_phrase = {0};
    Map seen = {0};
    Map digests = {0};
    for (size_t i = 0; i < search.skills.len; i++) {
        FOR_EACH (order, search.orders[i]) {
            order.skill = search.skills.at[i];
            Str key = fmt(c->arena, "{} {} {} {}", i, order.is_always, order.phrase, order.object);
            if (map_add(c->arena, &seen, key))
                GROUP(c->arena, &by_phrase, order.phrase, Orders, order);
        }
    }
    FOR_EACH (group, by_phrase.items)
        if (has_both_kinds(*(const Orders *)group.value))
            report_conflicts(c, &digests, *(const Orders *)group.value);
}

const Check IMPERATIVE_CHECKS[] = {
    {.id = "opposing-imperatives",
     .severity = SEVERITY_WARNING,
     .summary = "Two skills give opposite orders",
     .cause =
         "One body says 'always' and another 'never' about the same two words and the same object.",
     .cure = "Align the orders, or say in which case each applies.",
     .run = opposing_imperatives},
    {0},
};
