// Every subject starts with its best way. All are written at once and the project is resolved
// through them; each that failed, or did harm, moves on to its next way. So a thousand switches
// cost a few resolutions, and what is finally offered has been seen to work as a whole.
#include "ops/switching.h"

#include "ops/items.h"

SwitchPlan switch_plan_new(const Loadout *loadout, bool turns_on, unsigned scope)
{
    return (SwitchPlan){.before = loadout, .after = loadout, .turns_on = turns_on, .scope = scope};
}

static Arena *arena_of(const SwitchPlan *plan)
{
    return plan->before->context->arena;
}

static Resolver *resolver_of(SwitchPlan *plan, const Agent *agent)
{
    void **slot = map_slot(arena_of(plan), &plan->resolvers, str(agent->harness->id));
    if (!*slot)
        *slot = resolver_for_editing(plan->before, agent->harness);
    return *slot;
}

Ways switch_plan_ways(SwitchPlan *plan, Switchable subject)
{
    Resolver *r = resolver_of(plan, subject.agent);
    if (plan->turns_on)
        return ways_to_turn_on(r, subject, plan->scope);
    return ways_to_turn_off(r, subject, plan->scope);
}

Attempt *switch_plan_add(SwitchPlan *plan, Switchable subject)
{
    Attempt *attempt = NEW(arena_of(plan), Attempt);
    *attempt = (Attempt){.subject = subject, .ways = switch_plan_ways(plan, subject)};
    PUSH(arena_of(plan), plan->attempts, attempt);
    return attempt;
}

static Flip first_flip(const Attempt *attempt)
{
    return attempt->ways.at[attempt->tried].at[0];
}

static bool writes_to(const Attempt *attempt, Str file)
{
    if (!attempt_works(attempt))
        return false;
    FOR_EACH (flip, attempt->ways.at[attempt->tried])
        if (str_eq(flip.file, file))
            return true;
    return false;
}

static void try_next_way(Attempt *attempt, Str obstacle)
{
    attempt->tried++;
    if (!attempt->obstacle.len || !attempt_works(attempt))
        attempt->obstacle = obstacle;
}

// A broken file is to be mended, and is no reason to bind more people or projects.
static void give_up(Attempt *attempt, Str obstacle)
{
    attempt->tried = attempt->ways.len;
    attempt->obstacle = obstacle;
}

// False if some file cannot be edited.
static bool write_edits(SwitchPlan *plan)
{
    Arena *arena = arena_of(plan);
    FileChanges changes = {0};
    FOR_EACH (attempt, plan->attempts)
        if (attempt_works(attempt))
            FOR_EACH (flip, attempt->ways.at[attempt->tried])
                write_flip(resolver_of(plan, attempt->subject.agent), &changes, attempt->subject,
                           flip);
    plan->edits = (Edits){0};
    bool is_sound = true;
    FOR_EACH (file, changes.items) {
        Error error = file_change_finish(file.value, &plan->edits);
        if (!failed(error))
            continue;
        is_sound = false;
        Str obstacle = fmt(arena, "{} cannot be edited ({})", shown(plan->before, file.key),
                           error_text(arena, error));
        FOR_EACH (attempt, plan->attempts)
            if (writes_to(attempt, file.key))
                give_up(attempt, obstacle);
    }
    return is_sound;
}

// Whether each subject is as it was meant to be

static Str name_key(Arena *arena, Switchable subject)
{
    return fmt(arena, "{} {} {}", subject.agent->harness->id, switchable_type(subject),
               switchable_name(subject));
}

// A server's or a subagent's switch may be a new entry of its name, which then stands for it.
static Str subject_key(Arena *arena, Switchable subject)
{
    const Item *item = subject.item;
    if (item && (item->kind == ITEM_SKILL || item->kind == ITEM_COMMAND))
        return fmt(arena, "{} {}", subject.agent->harness->id, item->asset->path);
    return name_key(arena, subject);
}

static void index_subject(Arena *arena, Map *index, Switchable subject)
{
    Switchable *best = OBTAIN(arena, index, subject_key(arena, subject), Switchable);
    if (!best->agent ||
        state_is_better(switchable_status(subject).state, switchable_status(*best).state))
        *best = subject;
}

static Map index_subjects(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    Map index = {0};
    FOR_EACH (agent, loadout->agents) {
        Switchables all = agent_switchables(arena, agent);
        FOR_EACH (subject, all)
            index_subject(arena, &index, subject);
    }
    return index;
}

static bool is_off(const Switchable *now, const Switch *rule)
{
    State state = now ? switchable_status(*now).state : STATE_DISABLED;
    return state != STATE_LOADED && (state != STATE_HIDDEN || rule->state == STATE_HIDDEN);
}

static bool is_on_again(Switchable old, const Switchable *now)
{
    if (!now)
        return false;
    State state = switchable_status(*now).state;
    // Only a switch hides a server, and an entry that is shadowed has a stronger one that is off.
    if (old.item && old.item->server)
        return state == STATE_LOADED || state == STATE_UNTRUSTED;
    bool regains_text = old.item && !old.item->description.len && now->item->description.len;
    return regains_text || state_is_better(state, switchable_status(old).state);
}

static const Item *settings_file(const Loadout *loadout, const Harness *harness, Str path)
{
    FOR_EACH (agent, loadout->agents)
        if (agent->harness == harness)
            FOR_EACH (file, agent->settings)
                if (str_eq(file->path, path))
                    return file;
    return NULL;
}

static void note_failure(const SwitchPlan *plan, Attempt *attempt, const Switchable *now)
{
    Arena *arena = arena_of(plan);
    const Harness *harness = attempt->subject.agent->harness;
    Str path = shown(plan->before, first_flip(attempt).file);
    const Item *file = settings_file(plan->after, harness, first_flip(attempt).file);
    State state = file ? file->status.state : STATE_LOADED;
    if (state == STATE_REJECTED)
        give_up(attempt,
                fmt(arena, "{} cannot use {}: {}", harness->name, path, file->status.reason));
    else if (state == STATE_UNTRUSTED)
        try_next_way(attempt,
                     fmt(arena, "{} reads {} only in a trusted folder", harness->name, path));
    else if (plan->turns_on && now && switchable_status(*now).reason.len)
        try_next_way(attempt, switchable_status(*now).reason);
    else
        try_next_way(attempt, fmt(arena, "a switch in {} has no effect here", path));
}

static bool waits_for_trust(const Attempt *attempt)
{
    return switchable_status(attempt->subject).state == STATE_UNTRUSTED;
}

// What waits for trust is judged as it will be then.
static bool all_take_effect(const SwitchPlan *plan)
{
    Arena *arena = arena_of(plan);
    Map as_it_is = index_subjects(plan->after);
    Map once_trusted = {0};
    bool all_do = true;
    FOR_EACH (attempt, plan->attempts) {
        if (!attempt_works(attempt))
            continue;
        if (waits_for_trust(attempt) && !once_trusted.items.len)
            once_trusted = index_subjects(
                resolve_edited(plan->before, plan->edits,
                               (ResolveOptions){.also = plan->also, .as_trusted = true}));
        const Switchable *now = map_get(waits_for_trust(attempt) ? &once_trusted : &as_it_is,
                                        subject_key(arena, attempt->subject));
        if (plan->turns_on ? is_on_again(attempt->subject, now)
                           : is_off(now, first_flip(attempt).rule))
            continue;
        note_failure(plan, attempt, now);
        all_do = false;
    }
    return all_do;
}

// Whether anything else is harmed

static Str fault_key(Arena *arena, const Fault *fault)
{
    return fmt(arena, "{} {} {} {}", fault->agent->harness->id, (size_t)fault->kind, fault->path,
               fault->subject);
}

Faults new_faults(const Loadout *before, const Loadout *after, Edits edits)
{
    Arena *arena = before->context->arena;
    Map known = {0};
    Map edited = {0};
    FOR_EACH (edit, edits)
        map_add(arena, &edited, edit.path);
    FOR_EACH (agent, before->agents)
        FOR_EACH (fault, agent->faults)
            map_add(arena, &known, fault_key(arena, fault));
    Faults found = {0};
    FOR_EACH (agent, after->agents)
        FOR_EACH (fault, agent->faults)
            if (map_get(&edited, fault->path) && !map_get(&known, fault_key(arena, fault)))
                PUSH(arena, found, fault);
    return found;
}

static bool breaks_no_file(const SwitchPlan *plan)
{
    Faults faults = new_faults(plan->before, plan->after, plan->edits);
    FOR_EACH (fault, faults) {
        if (fault->loses < LOSES_FILE)
            continue;
        FOR_EACH (attempt, plan->attempts)
            if (writes_to(attempt, fault->path))
                try_next_way(attempt, describe_fault(arena_of(plan), fault));
        return false;
    }
    return true;
}

// Hooks in a skill's frontmatter go with it, and so does a skill whose folder is a plugin.
static bool is_meant(Arena *arena, const Map *meant, const Item *item)
{
    Switchable part = switchable_item(item);
    Switchable whole = {.agent = item->agent, .plugin = item->plugin};
    const char *id = item->agent->harness->id;
    return map_get(meant, name_key(arena, part)) ||
           (item->plugin && map_get(meant, name_key(arena, whole))) ||
           map_get(meant, fmt(arena, "{} {}", id, item->path)) ||
           map_get(meant, fmt(arena, "{} {}", id, path_parent(item->path)));
}

static Map meant_to_go(const SwitchPlan *plan)
{
    Arena *arena = arena_of(plan);
    Map meant = {0};
    FOR_EACH (attempt, plan->attempts) {
        Switchable subject = attempt->subject;
        const char *id = subject.agent->harness->id;
        map_add(arena, &meant, name_key(arena, subject));
        if (!subject.item)
            map_add(arena, &meant, fmt(arena, "{} {}", id, subject.plugin->folder));
        else if (subject.item->asset)
            map_add(arena, &meant, fmt(arena, "{} {}", id, subject.item->path));
    }
    return meant;
}

// A switch takes more than was meant where it ignores case or is a pattern, or where two agents
// read one file.
static bool may_have_taken(const Attempt *attempt, const Item *lost)
{
    Str name = switchable_name(attempt->subject);
    return str_eq_nocase(name, lost->name) || name_matches(name, lost->name) ||
           (lost->plugin && str_eq(name, lost->plugin->id));
}

static void blame(const SwitchPlan *plan, const Item *lost)
{
    Str obstacle = fmt(arena_of(plan), "{} would also lose the {} {Q}", lost->agent->harness->name,
                       item_kind_name(lost->kind), item_label(lost));
    bool has_suspect = false;
    FOR_EACH (attempt, plan->attempts)
        has_suspect |= attempt_works(attempt) && may_have_taken(attempt, lost);
    FOR_EACH (attempt, plan->attempts)
        if (attempt_works(attempt) && (!has_suspect || may_have_taken(attempt, lost)))
            try_next_way(attempt, obstacle);
}

static bool takes_nothing_else(const SwitchPlan *plan)
{
    Arena *arena = arena_of(plan);
    Map meant = meant_to_go(plan);
    Effects effects = find_effects(plan->before, plan->after, NULL);
    FOR_EACH (effect, effects) {
        Items gone = effect.lost;
        FOR_EACH (item, effect.hidden)
            PUSH(arena, gone, item);
        FOR_EACH (item, gone) {
            if (is_meant(arena, &meant, item))
                continue;
            blame(plan, item);
            return false;
        }
    }
    return true;
}

static bool any_works(Attempts attempts)
{
    FOR_EACH (attempt, attempts)
        if (attempt_works(attempt))
            return true;
    return false;
}

// An agent may pass over a plugin's server only while another name runs the same thing.
static bool is_stand_in(const SwitchPlan *plan, const Item *item, const Map *meant)
{
    if (item->kind != ITEM_SERVER)
        return plan->takes_namesakes &&
               map_get(meant, name_key(arena_of(plan), switchable_item(item)));
    FOR_EACH (attempt, plan->attempts) {
        const Item *gone = attempt->subject.item;
        if (gone && gone->server && gone->agent->harness == item->agent->harness)
            return true;
    }
    return false;
}

static bool brings_none_to_light(SwitchPlan *plan)
{
    Arena *arena = arena_of(plan);
    Map meant = meant_to_go(plan);
    Map before = index_subjects(plan->before);
    Map after = index_subjects(plan->after);
    size_t known = plan->attempts.len;
    FOR_EACH (attempt, plan->attempts)
        *map_slot(arena, &before, subject_key(arena, attempt->subject)) = NULL;
    FOR_EACH (entry, after.items) {
        const Switchable *old = map_get(&before, entry.key);
        const Switchable *now = entry.value;
        if (old && switchable_status(*old).state == STATE_SHADOWED && now->item &&
            item_is_active(now->item) && is_stand_in(plan, now->item, &meant))
            switch_plan_add(plan, *old);
    }
    return plan->attempts.len == known;
}

void switch_plan_settle(SwitchPlan *plan)
{
    // Each of many names can be made to take another along, and would then cost a round.
    enum { MOST_ROUNDS = 50 };
    for (size_t round = 0; round < MOST_ROUNDS && any_works(plan->attempts); round++) {
        if (!write_edits(plan))
            continue;
        plan->after =
            resolve_edited(plan->before, plan->edits, (ResolveOptions){.also = plan->also});
        if (!breaks_no_file(plan) || !all_take_effect(plan))
            continue;
        if (plan->turns_on || (takes_nothing_else(plan) && brings_none_to_light(plan)))
            return;
    }
    FOR_EACH (attempt, plan->attempts)
        if (attempt_works(attempt))
            give_up(attempt,
                    S("too many of these names interfere with others; name fewer at once"));
    plan->edits = (Edits){0};
    plan->after = plan->before;
}

static Str describe_saving(Arena *arena, const Effect *effect)
{
    Delta now = effect->tokens;
    Delta later = effect->trusted_tokens;
    Str text = fmt(arena, "none of {}'s {n} tokens", effect->harness->name, now.before);
    if (now.after < now.before)
        text = fmt(arena, "{n} of {}'s {n} tokens", now.before - now.after, effect->harness->name,
                   now.before);
    if (later.after < later.before && later.before - later.after != now.before - now.after)
        text = fmt(arena, "{} ({n} once the folder is trusted)", text, later.before - later.after);
    return text;
}

Str describe_savings(Arena *arena, Effects effects)
{
    Strs savings = {0};
    Buf gains = buf_new(arena);
    FOR_EACH (effect, effects) {
        if (effect.described.len)
            PUT(&gains, " {} refills its listing's budget, so {n} description{s} will come back.",
                effect.harness->name, effect.described.len);
        if (effect.described.len || effect.tokens.after != effect.tokens.before ||
            effect.trusted_tokens.after != effect.trusted_tokens.before)
            PUSH(arena, savings, describe_saving(arena, &effect));
    }
    if (!savings.len)
        return S("");
    return fmt(arena, " Turning them off frees {} at each start.{}",
               strs_sentence(arena, savings, savings.len), buf_str(&gains));
}
