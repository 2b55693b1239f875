// Who keeps a description. Agents cap each one, and then fit the list into a budget, each in its
// own way. Nothing here counts tokens: agents measure characters or bytes.
#include "model/rules/listing.h"
#include "base/utf8.h"
#include "model/rules/skills.h"
#include "resolve/bill.h"
#include "resolve/listing_tree.h"

#include <math.h>

enum { BYTES_PER_TOKEN = 4 };

// As JavaScript counts.
static size_t utf16_length(Str text)
{
    size_t units = 0;
    for (size_t i = 0; i < text.len; i++)
        units += (size_t)((text.ptr[i] & 0xC0) != 0x80) + ((unsigned char)text.ptr[i] >= 0xF0);
    return units;
}

static size_t tokens_in_bytes(size_t bytes)
{
    return (bytes + BYTES_PER_TOKEN - 1) / BYTES_PER_TOKEN;
}

static size_t entry_size(const Item *item, Str description)
{
    Arena scratch = {0};
    Str entry = listing_entry(&scratch, item, description);
    size_t size;
    switch (item->agent->harness->listing->overflow) {
    case OVERFLOW_CUTS_ALL_ALIKE:
        size = tokens_in_bytes(entry.len);
        break;
    case OVERFLOW_DROPS_THE_REST:
        size = utf16_length(entry);
        break;
    default:
        size = utf8_width(str_take(entry, entry.len - 1)) + 1; // The line end is one column
    }
    arena_free(&scratch);
    return size;
}

// The cap is on the text as escaped, where < and > take four characters each.
static Str within_cap(Str text, size_t cap, const ListingRules *rules)
{
    const char *escapes = rules->escapes;
    if (text.len <= cap && !str_any(text, escapes))
        return text;
    Str rest = text;
    for (size_t used = 0; rest.len;) {
        Str character = str_take(rest, utf8_decode(rest).size);
        if (is_one_of(rest.ptr[0], escapes))
            used += 4;
        else if (rules->cap_counts_utf16)
            used += utf16_length(character);
        else
            used++;
        if (used > cap)
            break;
        rest = str_skip(rest, character.len);
    }
    return str_take(text, text.len - rest.len);
}

static void cap_description(Resolver *r, Item *item)
{
    const ListingRules *rules = r->harness->listing;
    size_t cap = r->agent->listing.cap;
    Str text = item->description;
    item->skill.sending = SENT_WHOLE;
    if (rules->joins_lines && str_any(text, "\n"))
        text = str_swap(r->arena, text, "\n", ' ');
    if (rules->squeezes_spaces && !r->agent->listing.omits_descriptions)
        text = utf8_one_line(r->arena, text);
    if (r->agent->listing.omits_descriptions) {
        item->skill.sending = SENT_NO_TEXT;
        text = S("");
    } else if (cap && within_cap(text, cap, rules).len < text.len) {
        item->skill.sending = SENT_CAPPED;
        cap -= MIN(cap, utf8_length(str(rules->ellipsis)));
        text = fmt(r->arena, "{}{}", within_cap(text, cap, rules), rules->ellipsis);
    }
    item->skill.sent_description = text;
}

static void drop_description(Item *item)
{
    if (item->skill.sent_description.len)
        item->skill.sending = SENT_NAME_ONLY;
    item->skill.sent_description = S("");
}

// A use counts half as much for each week since the last, down to a tenth.
static double usage_score(Resolver *r, const Item *item)
{
    const Value *record = setting_member(r, r->agent->listing.usage, item->name);
    const Value *count = value_get(record, "usageCount");
    const Value *last = value_get(record, "lastUsedAt");
    if (!count || !last)
        return 0;
    double weeks =
        ((double)r->context->now - (double)str_to_count(last->text) / 1000) / (7 * 86400);
    return (double)str_to_count(count->text) * MAX(exp2(-MAX(weeks, 0)), 0.1);
}

typedef struct {
    Item *item;
    double score;
} ScoredItem;

static int most_used_first(const void *a, const void *b)
{
    return ORDER(((const ScoredItem *)b)->score, ((const ScoredItem *)a)->score);
}

static void drop_what_wont_fit(Resolver *r, Items items, size_t room)
{
    VEC(ScoredItem) queue = {0};
    FOR_EACH (item, items) {
        room -= MIN(room, entry_size(item, S("")));
        PUSH(r->arena, queue, (ScoredItem){.item = item, .score = usage_score(r, item)});
    }
    SORT(queue, most_used_first);
    FOR_EACH (next, queue) {
        Item *item = next.item;
        size_t extra = entry_size(item, item->skill.sent_description) - entry_size(item, S(""));
        if (extra <= room)
            room -= extra;
        else
            drop_description(item);
    }
}

static void drop_the_rest(Items items, size_t room)
{
    FOR_EACH (item, items) {
        size_t size = entry_size(item, item->skill.sent_description);
        if (size > room)
            drop_description(item);
        room -= MIN(room, size);
    }
}

static size_t size_when_cut(Items items, size_t length)
{
    size_t size = 0;
    FOR_EACH (item, items)
        size += entry_size(item, utf8_take(item->skill.sent_description, length));
    return size;
}

static void leave_out_what_wont_fit(Items items, size_t room)
{
    FOR_EACH (item, items) {
        size_t size = entry_size(item, S(""));
        drop_description(item);
        if (size <= room)
            room -= size;
        else
            item->skill.sending = SENT_NOTHING;
    }
}

// The agent deals the characters out in turn. All but the last few rounds are skipped here.
static void cut_all_alike(Arena *arena, Items items, size_t room)
{
    if (size_when_cut(items, 0) > room) {
        leave_out_what_wont_fit(items, room);
        return;
    }
    size_t common = 0;
    for (size_t step = 1024; step; step /= 2)
        if (size_when_cut(items, common + step) <= room)
            common += step;
    room -= size_when_cut(items, common);
    size_t *lengths = NEW_ARRAY(arena, size_t, items.len);
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH (item, items) {
            Str text = utf8_take(item->skill.sent_description, common + lengths[item_index]);
            Str longer = utf8_take(item->skill.sent_description, common + lengths[item_index] + 1);
            size_t extra = entry_size(item, longer) - entry_size(item, text);
            if (longer.len > text.len && extra <= room) {
                room -= extra;
                lengths[item_index]++;
                grew = true;
            }
        }
    }
    FOR_EACH (item, items) {
        Str text = utf8_take(item->skill.sent_description, common + lengths[item_index]);
        if (text.len < item->skill.sent_description.len)
            item->skill.sending = text.len ? SENT_CUT : SENT_NAME_ONLY;
        item->skill.sent_description = text;
    }
}

static int rank_of_level(const Item *item)
{
    static const int ranks[] = {[LEVEL_MACHINE] = 1, [LEVEL_PROJECT] = 2, [LEVEL_USER] = 3};
    return item->skill.source->system ? 0 : ranks[item->level];
}

static int by_level_and_name(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    int order = ORDER(rank_of_level(a), rank_of_level(b));
    if (!order)
        order = str_cmp(a->name, b->name);
    if (!order)
        order = str_cmp(a->asset->path, b->asset->path);
    return order;
}

static void settle_terms(Resolver *r)
{
    const ListingRules *rules = r->harness->listing;
    ListingTerms *terms = &r->agent->listing;
    const Project *project = r->loadout->project;
    const size_t *window =
        project ? map_get(&project->settings.context_windows, str(r->harness->id)) : NULL;
    *terms = (ListingTerms){.budget = rules->budget, .cap = rules->cap};
    if (window)
        terms->window = MIN(*window, INT32_MAX);
    if (r->harness->quirks && r->harness->quirks->listing_terms)
        r->harness->quirks->listing_terms(r, terms);
    if (!rules->budget_variable)
        return;
    size_t budget = str_to_count(context_variable(r->context, str(rules->budget_variable)));
    if (budget) {
        terms->budget = budget;
        terms->fraction = 0;
    }
}

static void fit_into_budget(Resolver *r, Items listed)
{
    Overflow overflow = r->harness->listing->overflow;
    ListingTerms *terms = &r->agent->listing;
    terms->needed = terms->reserved + size_when_cut(listed, SIZE_MAX);
    size_t room = terms->budget - MIN(terms->budget, terms->reserved);
    if (terms->needed <= terms->budget)
        return;
    if (overflow == OVERFLOW_DROPS_WHAT_WONT_FIT) {
        drop_what_wont_fit(r, listed, room);
    } else if (overflow == OVERFLOW_DROPS_THE_REST) {
        drop_the_rest(listed, room);
    } else {
        SORT(listed, by_level_and_name);
        cut_all_alike(r->arena, listed, room);
    }
}

static size_t frame_size(const Agent *agent, const Frame *frame, size_t more_bytes)
{
    size_t bytes = agent->listing.omits_descriptions ? frame->bare_bytes : frame->bytes;
    return tokens_in_bytes(bytes + more_bytes);
}

typedef struct {
    size_t entries, characters, size;
} Outcome;

// The table of roots is paid for out of the budget, as far as it makes the frame longer.
static Outcome fit_with_roots(Resolver *r, Items listed, Strs roots)
{
    const ListingRules *rules = r->harness->listing;
    ListingTerms *terms = &r->agent->listing;
    terms->roots = roots;
    size_t plain = frame_size(r->agent, &rules->frame, 0);
    size_t rooted = frame_size(r->agent, &rules->rooted_frame, listing_root_table(r->agent).len);
    terms->reserved = roots.len ? rooted - MIN(rooted, plain) : 0;
    FOR_EACH (item, listed)
        cap_description(r, item);
    fit_into_budget(r, listed);
    Outcome outcome = {.size = terms->reserved};
    FOR_EACH (item, listed) {
        if (item->skill.sending == SENT_NOTHING)
            continue;
        outcome.entries++;
        outcome.characters += utf8_length(item->skill.sent_description);
        outcome.size += entry_size(item, item->skill.sent_description);
    }
    return outcome;
}

static bool is_better(Outcome a, Outcome b)
{
    if (a.entries != b.entries)
        return a.entries > b.entries;
    if (a.characters != b.characters)
        return a.characters > b.characters;
    return a.size < b.size;
}

static int by_turn(const void *a, const void *b)
{
    return ORDER((*(Item *const *)a)->skill.source->turn, (*(Item *const *)b)->skill.source->turn);
}

// The agent tries paths in full and below numbered roots, and sends the list that loses less.
static void fit_in_the_better_form(Resolver *r, Items listed)
{
    Strs roots = {0};
    Map seen = {0};
    SORT(listed, by_turn);
    FOR_EACH (item, listed)
        if (map_add(r->arena, &seen, item->skill.listed_root))
            PUSH(r->arena, roots, item->skill.listed_root);
    Outcome in_full = fit_with_roots(r, listed, (Strs){0});
    if (!is_better(fit_with_roots(r, listed, roots), in_full))
        fit_with_roots(r, listed, (Strs){0});
}

void plan_listing(Resolver *r)
{
    const ListingRules *rules = r->harness->listing;
    settle_terms(r);
    price_file_tree(r);
    Items listed = {0};
    FOR_EACH (item, r->agent->skills) {
        cap_description(r, item);
        if (item_is_billed(item, true))
            PUSH(r->arena, listed, item);
    }
    if (rules->overflow == OVERFLOW_NEVER || !listed.len)
        return;
    if (rules->rooted_frame.bytes)
        fit_in_the_better_form(r, listed);
    else
        fit_into_budget(r, listed);
}
