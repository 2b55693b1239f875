// After the files are read: one item for each real file, and one holder for each name.
#include "base/utf8.h"
#include "model/rules/subagents.h"
#include "resolve/repair.h"
#include "resolve/single_files.h"
#include "resolve/subagents.h"

static bool can_hold_name(const Resolver *r, const Item *item)
{
    return !(item->status.state == STATE_HIDDEN && r->harness->hidden_yields);
}

static const char *level_adjective(Level level)
{
    return level == LEVEL_MACHINE ? "machine-wide" : scope_name(level);
}

static Str rule_that_decides(Resolver *r, const Item *winner, const Item *loser,
                             Collision collision)
{
    if (collision == RACE)
        return S("which copy wins is a race, and can change from run to run");
    if (winner->kind == ITEM_SKILL && loser->kind == ITEM_COMMAND)
        return S("a skill beats a command");
    if (winner->kind != loser->kind)
        return S("in a plugin, a command beats a skill");
    if (loser->plugin && !winner->plugin)
        return S("a plugin's copy comes last");
    if (winner->level != loser->level)
        return fmt(r->arena, "{} beats {}", level_adjective(winner->level),
                   level_adjective(loser->level));
    if (!winner->skill.root.len || !str_eq(winner->skill.root, loser->skill.root))
        return S("it comes first in the search order");
    if (winner->kind != ITEM_SUBAGENT)
        return S("the first folder alphabetically wins");
    return fmt(r->arena, "the {} file alphabetically wins",
               r->harness->subagents->last_wins ? "last" : "first");
}

static void shadow(Resolver *r, Item *loser, const Item *winner, Collision collision)
{
    Str path = shown(r->loadout, winner->path);
    if (str_eq(winner->path, loser->path))
        path = fmt(r->arena, "{}:{}", path, winner->line);
    Str reason;
    if ((winner->server && winner->server->is_merged) ||
        (winner->subagent && r->harness->subagents->merges))
        reason = fmt(r->arena, "it is merged, key by key, under the entry in {}", path);
    else
        reason = fmt(r->arena, "{} takes the name: {}", path,
                     rule_that_decides(r, winner, loser, collision));
    Fix fix = fix_advice(fmt(r->arena, "Rename this copy, or remove the one in {}",
                             shell_path(r->loadout, winner->path)));
    item_demote(loser, (Status){.state = STATE_SHADOWED, .reason = reason, .fix = fix});
}

typedef struct {
    Item *now;          // Holds the name as things are
    Item *once_trusted; // Would hold it in a trusted folder
} Holders;

static Str name_key(Resolver *r, const Item *item)
{
    if (item->subagent && r->harness->subagents->known_by_file && !item->plugin)
        return without_extension(item->skill.source->walk,
                                 path_below(item->path, item->skill.root));
    bool apart = item->kind == ITEM_COMMAND && !r->harness->commands_are_skills;
    return apart ? fmt(r->arena, "/{}", item->name) : item->name;
}

static void claim_name(Resolver *r, Item *item, Holders *holders, Collision collision)
{
    bool is_waiting = item->status.state == STATE_UNTRUSTED;
    Item *rival = holders->now;
    if (!rival && is_waiting)
        rival = holders->once_trusted;
    item->winner = holders->once_trusted;
    if (item->winner)
        item->lost_by = rule_that_decides(r, item->winner, item, collision);
    if (rival) {
        shadow(r, item, rival, collision);
        if (collision == RACE && !rival->status.reason.len)
            rival->status.reason = fmt(r->arena, "it races {} for its name, and either may win",
                                       shown(r->loadout, item->path));
        return;
    }
    if (!can_hold_name(r, item))
        return;
    if (!holders->once_trusted)
        holders->once_trusted = item;
    if (!is_waiting)
        holders->now = item;
}

void contest_names(Resolver *r, Items strongest_first, Collision collision)
{
    if (collision == ALL_KEPT)
        return;
    Map names = {0};
    FOR_EACH (item, strongest_first)
        if (item_is_active(item) && !item->nested_in.len)
            claim_name(r, item, OBTAIN(r->arena, &names, name_key(r, item), Holders), collision);
}

static bool looks_like_a_skill(const Asset *asset)
{
    Str text = asset->document.text;
    bool has_odd_fence = asset->document.fence == FENCE_NONE && str_starts(text, "---");
    return asset->description.len || written_field(&asset->document, "description").line ||
           (has_odd_fence && str_has(text, "\ndescription:"));
}

static bool is_worth_listing(const Item *item)
{
    if (item->status.cause == CAUSE_WRONG_FILE)
        return is_real_near_miss(item);
    return !item->skill.speculative || looks_like_a_skill(item->asset);
}

static void absorb(Resolver *r, Item *kept, const Item *twin)
{
    if (twin->status.state == STATE_IGNORED || str_eq(twin->path, kept->path))
        return;
    PUSH(r->arena, kept->skill.other_paths, twin->path);
    kept->skill.link_count += twin->skill.link_count;
    kept->skill.is_system |= twin->skill.is_system;
    if (twin->level == LEVEL_PROJECT)
        kept->asset->reached_from_project = true;
}

static bool is_met_sooner(const Item *item, const Item *other)
{
    if (!item->nested_in.len != !other->nested_in.len)
        return !item->nested_in.len;
    if (item->status.state != other->status.state)
        return state_is_better(item->status.state, other->status.state);
    return item->skill.source->turn < other->skill.source->turn;
}

// An agent reads a file once, by the first path that it follows there, even if a switch then turns
// that one off.
static Items one_for_each_file(Resolver *r, Items items)
{
    Map best = {0};
    FOR_EACH (item, items) {
        void **slot = map_slot(r->arena, &best, item->asset->path);
        if (!*slot || is_met_sooner(item, *slot))
            *slot = item;
    }
    Items kept = {0};
    FOR_EACH (item, items) {
        Item *chosen = map_get(&best, item->asset->path);
        if (item == chosen)
            PUSH(r->arena, kept, item);
        else
            absorb(r, chosen, item);
    }
    return kept;
}

static Items read_items(Resolver *r, Items found)
{
    Items items = {0};
    FOR_EACH (item, found)
        if (is_worth_listing(item))
            PUSH(r->arena, items, item);
    items = one_for_each_file(r, items);
    FOR_EACH (item, items) {
        read_item(r, item);
        if (item->status.cause == CAUSE_WRONG_FILE)
            report_near_miss(r, item);
        if (item->skill.source->prefixed)
            item->name = fmt(r->arena, "{}:{}", item->plugin->name, item->name);
        if (item->subagent)
            admit_subagent(r, item);
        apply_switches(r, item);
    }
    return items;
}

// Agents mostly list a file as it is written, and that has been counted already.
static size_t listing_tokens(const Item *item)
{
    const Asset *asset = item->asset;
    if (asset && asset->listing_tokens && str_eq(asset->name, item->name) &&
        str_eq(asset->description, item->description))
        return asset->listing_tokens;
    return count_listing_tokens(item->name, item->description);
}

// An edit in a plugin's store is lost at the next update.
static void keep_fixes_out_of_stores(Resolver *r, Item *item)
{
    const Plugin *plugin = item->plugin;
    if (!plugin_is_stored(plugin))
        return;
    item->skill.misreading.fix = plugin_update_fix(r->arena, plugin);
    if (item->status.fix.text.len && item->status.state != STATE_DISABLED &&
        item->status.state != STATE_UNTRUSTED)
        item->status.fix = item->skill.misreading.fix;
}

static void finish(Resolver *r, Items items)
{
    FOR_EACH (item, items) {
        if (!r->loadout->is_authored)
            item->tokens = listing_tokens(item);
        keep_fixes_out_of_stores(r, item);
        if (item->asset)
            PUSH(r->arena, item->asset->items, item);
    }
}

void settle_skills(Resolver *r)
{
    Agent *agent = r->agent;
    agent->skills = read_items(r, agent->skills);
    attach_declared_files(r);
    agent->subagents = read_items(r, agent->subagents);
    add_declared_subagents(r);
    // What an author publishes has no rivals yet.
    if (!r->loadout->is_authored) {
        if (r->harness->quirks && r->harness->quirks->before_contest)
            r->harness->quirks->before_contest(r);
        contest_names(r, agent->skills, r->harness->collision);
    }
    settle_subagents(r);
    finish(r, agent->skills);
    finish(r, agent->subagents);
}
