// Tries each way of giving an agent another's skill, server or subagent on the overlay. The agent
// must gain it, and no agent may lose anything or have it twice. A way that leaves the other agents
// as they are is preferred.
#include "ops/items.h"
#include "ops/switch_command.h"
#include "resolve/translation.h"

typedef struct {
    Translation way;
    const Loadout *after;
    Edits edits;  // All so far
    Str obstacle; // A clause; empty if it works
    bool reaches_others;
} Trial;

static Items items_named(Arena *arena, const Loadout *loadout, const Harness *harness,
                         const Item *like)
{
    Items found = {0};
    FOR_EACH (agent, loadout->agents) {
        Items all = agent->harness == harness ? agent_items(arena, agent) : (Items){0};
        FOR_EACH (item, all)
            if (item->kind == like->kind && str_eq(item->name, like->name) &&
                item_is_effective(item))
                PUSH(arena, found, item);
    }
    return found;
}

static Str harm_to(SwitchCommand *cmd, const Trial *trial, const Effect *effect, const Item *gift)
{
    Arena *arena = cmd->arena;
    const Harness *harness = effect->harness;
    if (effect->lost.len)
        return fmt(arena, "{} would lose the {} {Q}", harness->name,
                   item_kind_name(effect->lost.at[0]->kind), item_label(effect->lost.at[0]));
    size_t had = items_named(arena, cmd->proposal.after, harness, gift).len;
    if (items_named(arena, trial->after, harness, gift).len > MAX(had, 1))
        return fmt(arena, "{} would load it twice", harness->name);
    return S("");
}

// What the agent makes of the new file or entry, whether or not it loads.
static const Item *find_gift(SwitchCommand *cmd, const Trial *trial, const Item *source, Str name)
{
    FOR_EACH (agent, trial->after->agents) {
        Items all = agent->harness == cmd->harness ? agent_items(cmd->arena, agent) : (Items){0};
        FOR_EACH (item, all)
            if (item->kind == source->kind && path_within(item->path, trial->way.file) &&
                (item->asset || str_eq(item->name, name)))
                return item;
    }
    return NULL;
}

static Str judge_trial(SwitchCommand *cmd, Trial *trial, const Item *gift)
{
    Faults faults = new_faults(cmd->proposal.after, trial->after, trial->way.edits);
    FOR_EACH (fault, faults)
        if (fault->loses >= LOSES_ENTRY)
            return describe_fault(cmd->arena, fault);
    if (gift && !item_is_active(gift))
        return gift->status.reason;
    bool is_gained = false;
    Effects effects = find_effects(cmd->proposal.after, trial->after, cmd->harness);
    FOR_EACH (effect, effects) {
        Str harm = gift ? harm_to(cmd, trial, &effect, gift) : S("");
        if (harm.len)
            return harm;
        FOR_EACH (item, effect.gained) {
            is_gained |= item == gift;
            trial->reaches_others |= effect.harness != cmd->harness && item->kind != ITEM_SETTINGS;
        }
    }
    if (is_gained)
        return S("");
    return fmt(cmd->arena,
               "it would gain nothing from {}, as when it has the same under another name",
               shown(trial->after, trial->way.file));
}

static Trial try_way(SwitchCommand *cmd, Translation way, const Item *source, Str name)
{
    Trial trial = {.way = way, .obstacle = way.error.cause};
    if (trial.obstacle.len)
        return trial;
    FOR_EACH (edit, cmd->plan.edits)
        PUSH(cmd->arena, trial.edits, edit);
    FOR_EACH (edit, way.edits)
        PUSH(cmd->arena, trial.edits, edit);
    trial.after =
        resolve_edited(cmd->plan.before, trial.edits, (ResolveOptions){.also = cmd->harness});
    trial.obstacle = judge_trial(cmd, &trial, find_gift(cmd, &trial, source, name));
    return trial;
}

static void accept(SwitchCommand *cmd, const Trial *trial, const Item *source)
{
    Arena *arena = cmd->arena;
    Proposal *proposal = &cmd->proposal;
    Str phrase = subject_phrase(arena, switchable_item(source));
    Str text = fmt(arena, "Give {} {} of {}, {}", cmd->harness->name, phrase,
                   shown(proposal->before, source->path), scope_phrase(trial->way.scope));
    PUSH(arena, proposal->steps, (ChangeStep){.text = text, .edits = trial->way.edits});
    if (trial->way.losses.len)
        PUSH(arena, proposal->cautions,
             fmt(arena, "Not carried over with {}: {}.", phrase,
                 strs_join(arena, trial->way.losses, "; ")));
    FOR_EACH (need, trial->way.needs)
        PUSH(arena, proposal->cautions, fmt(arena, "{}.", need));
    Faults faults = new_faults(proposal->after, trial->after, trial->way.edits);
    FOR_EACH (fault, faults)
        if (!trial->way.needs.len)
            PUSH(arena, proposal->cautions, fmt(arena, "{}.", describe_fault(arena, fault)));
    proposal->after = trial->after;
    cmd->plan.edits = trial->edits;
}

void give_to_agent(SwitchCommand *cmd, const Item *source)
{
    Resolver *r = resolver_for_editing(cmd->proposal.after, cmd->harness);
    Translations ways = translate_item(r, source, cmd->plan.scope);
    Trial best = {.obstacle = S("loadout knows no place for it in that scope")};
    FOR_EACH (way, ways) {
        Trial trial = try_way(cmd, way, source, translated_name(r, source));
        bool works = !trial.obstacle.len;
        if (!way_index || (works && (best.obstacle.len || !trial.reaches_others)))
            best = trial;
        if (works && !trial.reaches_others)
            break;
    }
    if (!best.obstacle.len)
        accept(cmd, &best, source);
    else
        switch_command_refuse(cmd,
                              fmt(cmd->arena, "{} does not get {}: {}.", cmd->harness->name,
                                  subject_phrase(cmd->arena, switchable_item(source)),
                                  best.obstacle),
                              (Fix){0});
}
