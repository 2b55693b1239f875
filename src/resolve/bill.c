// Writes each entry as its agent would, and counts the tokens of that text. Instruction files and
// servers' tools were counted when they were read.
#include "resolve/bill.h"

#include "base/file.h"
#include "base/memo.h"
#include "base/path.h"
#include "base/utf8.h"
#include "format/tokens.h"
#include "model/hook.h"
#include "model/rules/listing.h"
#include "model/subagent.h"
#include "resolve/bill_framing.h"

static void add_escaped(Buf *out, Str text, const char *escapes)
{
    static const char *const entities[] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\''] = "&apos;"};
    while (text.len) {
        Str plain = str_take(text, str_span_not(text, escapes));
        buf_add(out, plain);
        if (plain.len < text.len)
            buf_add(out, str(entities[(unsigned char)text.ptr[plain.len]]));
        text = str_skip(text, plain.len + 1);
    }
}

static void add_short_path(Buf *out, const Item *item)
{
    size_t root = 0;
    Strs roots = item->agent->listing.roots;
    while (root < roots.len && !str_eq(roots.at[root], item->skill.listed_root))
        root++;
    if (roots.len && path_within(item->path, item->skill.listed_root))
        PUT(out, "r{}/{}", root, path_below(item->path, item->skill.listed_root));
    else
        buf_add(out, item->path);
}

static Str listed_name(Arena *arena, const Item *item)
{
    return item->skill.alias.len ? fmt(arena, "{} ({})", item->name, item->skill.alias)
                                 : item->name;
}

static Str allowed_tools(Arena *arena, const Subagent *subagent)
{
    if (subagent->listed_tools.len)
        return strs_join(arena, subagent->listed_tools, ", ");
    if (subagent->denied_tools.len)
        return fmt(arena, "All tools except {}", strs_join(arena, subagent->denied_tools, ", "));
    return S("All tools");
}

static const char *entry_format(const Item *item, Str description)
{
    const ListingRules *rules = item->agent->harness->listing;
    const char *format = item->kind == ITEM_SUBAGENT ? rules->subagents.entry : rules->entry;
    if (!format)
        return description.len ? "$name: $description" : "$name";
    if (item->kind == ITEM_SUBAGENT)
        return format;
    if (item->skill.sending == SENT_NAME_ONLY && rules->overflow_entry)
        return rules->overflow_entry;
    if (!description.len && rules->bare_entry)
        return rules->bare_entry;
    return format;
}

Str listing_entry(Arena *arena, const Item *item, Str description)
{
    const char *escapes = item->kind == ITEM_SUBAGENT ? "" : item->agent->harness->listing->escapes;
    Str name = listed_name(arena, item);
    Buf out = buf_new(arena);
    buf_reserve(&out, description.len + item->path.len + 128);
    for (Str rest = str(entry_format(item, description)); rest.len;) {
        buf_add(&out, str_cut(&rest, '$'));
        if (str_eat(&rest, "name"))
            add_escaped(&out, name, escapes);
        else if (str_eat(&rest, "description"))
            add_escaped(&out, description, escapes);
        else if (str_eat(&rest, "path"))
            buf_add(&out, item->path);
        else if (str_eat(&rest, "scope"))
            buf_add(&out, str(item->plugin ? "plugin" : scope_name(item->level)));
        else if (str_eat(&rest, "short"))
            add_short_path(&out, item);
        else if (str_eat(&rest, "tools"))
            buf_add(&out, allowed_tools(arena, item->subagent));
    }
    return buf_str(&out);
}

bool item_is_billed(const Item *item, bool once_trusted)
{
    if (!once_trusted)
        return item->status.state == STATE_LOADED;
    return item_is_effective(item) && item->status.state != STATE_HIDDEN && !item->skill.manual;
}

// Of the sentences that the agent adds to a subagent's entry.
static size_t subagent_notes_cost(const Item *subagent)
{
    const SubagentListing *rules = &subagent->agent->harness->listing->subagents;
    size_t tokens = subagent->description.len ? 0 : rules->stock_tokens;
    FOR_EACH (field, value_members(subagent->subagent->fields))
        if (str_in(field.key, rules->noted_keys))
            return tokens + rules->note_tokens;
    return tokens;
}

static size_t entry_cost(const Item *item, Str description)
{
    Arena scratch = {0};
    size_t tokens = 0;
    Str entry = listing_entry(&scratch, item, description);
    const Overlay *overlay = item->asset ? item->agent->loadout->context->overlay : ON_DISK;
    Memo memo = MEMO(overlay, item->asset ? item->asset->path : item->path, "entry tokens",
                     &scratch, &tokens);
    memo.variant = hash_bytes(entry, 0);
    if (!memo_recall(memo)) {
        tokens = count_tokens(entry);
        memo_keep(memo);
    }
    arena_free(&scratch);
    return tokens;
}

size_t item_cost(const Item *item)
{
    if (item->subagent)
        return entry_cost(item, item->description) + subagent_notes_cost(item);
    if (item->kind != ITEM_SKILL && item->kind != ITEM_COMMAND)
        return item->tokens;
    if (item->skill.sending == SENT_NOTHING)
        return 0;
    return entry_cost(item, item->skill.sent_description);
}

Str listing_root_table(const Agent *agent)
{
    Arena *arena = agent->loadout->context->arena;
    Strs lines = {0};
    FOR_EACH (root, agent->listing.roots)
        PUSH(arena, lines,
             fmt(arena, "- `r{}` = `{}`\n", root_index,
                 file_real_path(arena, agent->loadout->context->overlay, root)));
    return strs_join(arena, lines, "");
}

static size_t listing_frame_cost(const Agent *agent)
{
    const ListingRules *rules = agent->harness->listing;
    const Frame *frame = agent->listing.roots.len ? &rules->rooted_frame : &rules->frame;
    size_t tokens = agent->listing.omits_descriptions ? frame->bare_tokens : frame->tokens;
    return tokens + count_tokens(listing_root_table(agent)) + agent->file_tree_tokens.skills;
}

size_t item_billed_cost(const Item *item, bool once_trusted)
{
    return item_is_billed(item, once_trusted) ? item_cost(item) : 0;
}

size_t items_billed_cost(Items items, bool once_trusted)
{
    size_t tokens = 0;
    FOR_EACH (item, items)
        tokens += item_billed_cost(item, once_trusted);
    return tokens;
}

size_t item_deferred_cost(const Item *item, bool once_trusted)
{
    if (!item->server || !item_is_billed(item, once_trusted))
        return 0;
    return item->server->deferred_tokens;
}

static size_t item_uncut_cost(const Item *item)
{
    if (!item->server || !item->server->snapshot)
        return item->tokens;
    size_t tokens = item->server->snapshot->instructions.tokens;
    FOR_EACH (tool, item->server->offered)
        tokens += tool->tokens;
    return tokens;
}

UncutCost uncut_cost(Items items)
{
    UncutCost cost = {0};
    FOR_EACH (item, items) {
        if (item_is_billed(item, true))
            cost.listing += item_uncut_cost(item);
        if (item->skill.source && item_is_effective(item)) {
            cost.bodies += item->asset->body_tokens;
            cost.largest_body = MAX(cost.largest_body, item->asset->body_tokens);
        }
    }
    return cost;
}

Bill agent_bill(const Agent *agent, bool once_trusted)
{
    Bill bill = {
        .skills = items_billed_cost(agent->skills, once_trusted),
        .mcp = items_billed_cost(agent->servers, once_trusted),
        .instructions = items_billed_cost(agent->instructions, once_trusted),
        .subagents = items_billed_cost(agent->subagents, once_trusted),
    };
    bill.fixed = agent->harness->listing->fixed_tokens;
    if (bill.skills)
        bill.framing.skills = listing_frame_cost(agent);
    if (bill.subagents)
        bill.framing.subagents = agent->harness->listing->subagents.frame_tokens;
    bill.framing.instructions = instructions_framing(agent, once_trusted);
    // The tree's lines for settings and the like have no part of the bill to themselves.
    if (bill.instructions)
        bill.framing.instructions += agent->file_tree_tokens.other;
    else if (bill.skills)
        bill.framing.skills += agent->file_tree_tokens.other;
    bill.skills += bill.framing.skills;
    bill.subagents += bill.framing.subagents;
    bill.instructions += bill.framing.instructions;
    FOR_EACH (item, agent->servers)
        bill.deferred += item_deferred_cost(item, once_trusted);
    bill.total = bill.skills + bill.mcp + bill.instructions + bill.subagents;
    return bill;
}

const char *item_unknown_cost(const Item *item)
{
    if (item->hook && item->hook->feeds_context)
        return "what this hook prints";
    if (item->kind == ITEM_SERVER && !item->server->snapshot)
        return "this server's tools";
    return NULL;
}

Uncounteds agent_uncounted(Arena *arena, const Agent *agent, bool once_trusted)
{
    Uncounteds all = {0};
    Items items = agent_items(arena, agent);
    FOR_EACH (item, items)
        if (item_is_billed(item, once_trusted) && item_unknown_cost(item))
            PUSH(arena, all, (Uncounted){.item = item, .what = item_unknown_cost(item)});
    return all;
}

const char *sending_name(Sending sending)
{
    static const char *const names[] = {
        [SENT_WHOLE] = "whole", [SENT_CAPPED] = "capped",     [SENT_NO_TEXT] = "omitted",
        [SENT_CUT] = "cut",     [SENT_NAME_ONLY] = "dropped", [SENT_NOTHING] = "unlisted"};
    return names[sending];
}

Str describe_sending(Arena *arena, const Item *item)
{
    static const char *const formats[] = {
        [SENT_WHOLE] = "",
        [SENT_CAPPED] = "{} cuts its description to {n} characters, its limit",
        [SENT_NO_TEXT] = "{} sends no descriptions",
        [SENT_CUT] = "{} cuts its description to {n} characters, to fit its budget",
        [SENT_NAME_ONLY] = "{} drops its description, to fit its budget",
        [SENT_NOTHING] = "{} leaves it out of the list, to fit its budget",
    };
    return fmt(arena, formats[item->skill.sending], item->agent->harness->name,
               utf8_length(item->skill.sent_description));
}

const char *budget_unit(const Harness *harness)
{
    return harness->listing->overflow == OVERFLOW_CUTS_ALL_ALIKE ? "tokens" : "characters";
}
