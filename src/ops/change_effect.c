// An edit may rename a thing, move it or change its text, so an item counts as the same if its
// name, its place or its content is.
#include "ops/change_effect.h"

#include "model/edit_overlay.h"
#include "ops/items.h"
#include "ops/pipeline.h"

static const Loadout *resolve_like(const Loadout *loadout, const Context *context,
                                   ResolveOptions options)
{
    options.root = loadout->root;
    options.without_project = loadout->without_project;
    options.without_home = loadout->without_home;
    if (!options.for_checks)
        options.count_bodies_over = SIZE_MAX;
    const Loadout *resolved = resolve(context, &options);
    add_tools(resolved, (ToolOptions){.for_checks = options.for_checks}, &(Strs){0});
    return resolved;
}

const Loadout *resolve_edited(const Loadout *loadout, Edits edits, ResolveOptions options)
{
    const Context *context = loadout->context;
    if (edits.len)
        context = context_with_edits(context, edits);
    options.project = loadout->project;
    return resolve_like(loadout, context, options);
}

// An agent that only the other side shows to be in use would still load something on this one.
static const Agent *agent_in(const Loadout *loadout, const Harness *harness)
{
    FOR_EACH (agent, loadout->agents)
        if (agent->harness == harness)
            return agent;
    ResolveOptions alone = {.project = loadout->project, .harness = harness};
    return resolve_like(loadout, loadout->context, alone)->agents.at[0];
}

static Strs item_keys(Arena *arena, const Item *item)
{
    Strs keys = {0};
    size_t kind = item->kind;
    if (item->kind == ITEM_HOOK) {
        PUSH(arena, keys, fmt(arena, "{} runs {} {}", kind, item->name, item->description));
        PUSH(arena, keys, fmt(arena, "{} at {}:{} {}", kind, item->path, item->line, item->name));
        return keys;
    }
    if (item->asset)
        PUSH(arena, keys, fmt(arena, "{} at {}", kind, item->asset->path));
    PUSH(arena, keys, fmt(arena, "{} named {}", kind, item_label(item)));
    if (item->asset && item->asset->content_hash.len)
        PUSH(arena, keys, fmt(arena, "{} holds {}", kind, item->asset->content_hash));
    return keys;
}

typedef struct {
    Items items; // The active ones
    Map by_key;
    Map shadowed; // The real paths of those that lose their name to another
} Side;

static Side side_of(Arena *arena, const Agent *agent)
{
    Side side = {0};
    Items items = agent_items(arena, agent);
    FOR_EACH (item, items) {
        if (item->asset && item->status.state == STATE_SHADOWED)
            map_add(arena, &side.shadowed, item->asset->path);
        if (!item_is_active(item))
            continue;
        PUSH(arena, side.items, item);
        Strs keys = item_keys(arena, item);
        FOR_EACH (key, keys)
            *map_slot(arena, &side.by_key, key) = item;
    }
    return side;
}

static const Item *counterpart(Arena *arena, const Side *side, const Item *item)
{
    Strs keys = item_keys(arena, item);
    const Item *found = NULL;
    for (size_t i = 0; i < keys.len && !found; i++)
        found = map_get(&side->by_key, keys.at[i]);
    // A rival has its name, and is something else.
    if (found && found->asset && item->asset && map_get(&side->shadowed, item->asset->path) &&
        !skills_are_same(found->asset, item->asset))
        return NULL;
    return found;
}

static void compare_item(Arena *arena, Effect *effect, const Item *old, Item *item)
{
    if (!old) {
        PUSH(arena, effect->gained, item);
        return;
    }
    bool was_hidden = old->status.state == STATE_HIDDEN;
    bool is_hidden = item->status.state == STATE_HIDDEN;
    bool was_cut = sending_is_over_budget(old->skill.sending);
    bool is_cut = sending_is_over_budget(item->skill.sending);
    if (was_hidden && !is_hidden)
        PUSH(arena, effect->offered, item);
    else if (is_hidden && !was_hidden)
        PUSH(arena, effect->hidden, item);
    else if (was_cut && !is_cut)
        PUSH(arena, effect->described, item);
    else if (is_cut && !was_cut)
        PUSH(arena, effect->undescribed, item);
}

static Delta bill_change(const Agent *before, const Agent *after, bool once_trusted)
{
    return (Delta){.before = agent_bill(before, once_trusted).total,
                   .after = agent_bill(after, once_trusted).total};
}

static Effect effect_on(Arena *arena, const Agent *before, const Agent *after)
{
    Effect effect = {.harness = after->harness,
                     .tokens = bill_change(before, after, false),
                     .trusted_tokens = bill_change(before, after, true),
                     .could_start = !agent_start_fault(before),
                     .can_start = !agent_start_fault(after)};
    Side old = side_of(arena, before);
    Side now = side_of(arena, after);
    FOR_EACH (item, now.items)
        compare_item(arena, &effect, counterpart(arena, &old, item), item);
    FOR_EACH (item, old.items)
        if (!counterpart(arena, &now, item))
            PUSH(arena, effect.lost, item);
    return effect;
}

static bool has_agent(const Loadout *loadout, const Harness *harness)
{
    FOR_EACH (agent, loadout->agents)
        if (agent->harness == harness)
            return true;
    return false;
}

Effects find_effects(const Loadout *before, const Loadout *after, const Harness *also)
{
    Arena *arena = after->context->arena;
    Effects effects = {0};
    Strs ids = harness_ids(arena);
    FOR_EACH (id, ids) {
        const Harness *harness = harness_find(id);
        if (harness == also || has_agent(before, harness) || has_agent(after, harness))
            PUSH(arena, effects,
                 effect_on(arena, agent_in(before, harness), agent_in(after, harness)));
    }
    return effects;
}

bool effect_is_none(const Effect *effect)
{
    size_t items = effect->gained.len + effect->lost.len + effect->offered.len +
                   effect->hidden.len + effect->described.len + effect->undescribed.len;
    return !items && effect->could_start == effect->can_start &&
           effect->tokens.before == effect->tokens.after &&
           effect->trusted_tokens.before == effect->trusted_tokens.after;
}
