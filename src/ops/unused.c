// The fix for each thing that `audit --unused` lists, and what they all save. Both come from the
// plan that `disable --unused` would carry out.
#include "ops/audit.h"
#include "ops/switching.h"

Str describe_gap(Arena *arena, TraceGap gap)
{
    const char *where = gap.is_in_project ? " in this project" : "";
    switch (gap.kind) {
    case GAP_NO_READER:
        return S("loadout cannot read its traces");
    case GAP_MISSES_USES:
        return S("its traces do not record every use");
    case GAP_FAULTY_TRACES:
        return fmt(arena, "{n} of its traces could not be read or understood", gap.count);
    case GAP_NO_TRACES:
        return fmt(arena, "it has no traces{}", where);
    case GAP_NO_RECENT_SESSION:
        return fmt(arena, "its last session{} was on {}", where,
                   moment_day(arena, gap.last_session));
    case GAP_TOO_SHORT:
        return fmt(arena, "its traces{} reach back only {n} day{s}{}", where, gap.count,
                   gap.count ? fmt(arena, "; try --unused-days {}", gap.count) : S(""));
    case GAP_NONE:
        break;
    }
    return S("");
}

Str describe_no_verdict(Arena *arena, NoVerdict no_verdict)
{
    Str scope = no_verdict.level ? fmt(arena, "{} ", scope_name(no_verdict.level)) : S("");
    return fmt(arena, "No verdict on {}'s {}skills, servers and subagents ({n}): {}.",
               no_verdict.agent->harness->name, scope, no_verdict.items,
               describe_gap(arena, no_verdict.gap));
}

static Str name_key(Arena *arena, Switchable subject)
{
    return fmt(arena, "{} {}", subject.agent->harness->id, switchable_name(subject));
}

// The names that stand for things of two types in one agent.
static Map ambiguous_names(Arena *arena, const Loadout *loadout)
{
    Map types = {0};
    Map ambiguous = {0};
    FOR_EACH (agent, loadout->agents) {
        Switchables all = agent_switchables(arena, agent);
        FOR_EACH (subject, all) {
            Str *type = OBTAIN(arena, &types, name_key(arena, subject), Str);
            if (type->len && !str_is(*type, switchable_type(subject)))
                map_add(arena, &ambiguous, name_key(arena, subject));
            *type = str(switchable_type(subject));
        }
    }
    return ambiguous;
}

static Fix fix_for(Arena *arena, const Attempt *attempt, const Map *ambiguous)
{
    Switchable subject = attempt->subject;
    Str options = {0};
    if (map_get(ambiguous, name_key(arena, subject)))
        options = fmt(arena, " --type {}", switchable_type(subject));
    if (attempt_works(attempt))
        return switch_command("disable", subject, options);
    if (attempt->ways.len)
        return fix_advice(fmt(arena, "It cannot be turned off while {}", attempt->obstacle));
    if (subject.item && subject.plugin)
        return fix_advice(fmt(
            arena, "Its plugin {q} has other parts that may be in use, and goes only as a whole",
            subject.plugin->name));
    return nearest_off_fix(subject);
}

static Str describe_by_hand(Arena *arena, const Attempt *attempt)
{
    if (!attempt_works(attempt))
        return S("");
    Flip flip = attempt->ways.at[attempt->tried].at[0];
    Str key = str(flip.rule->key);
    return fmt(arena, "Turn it off under {Q} in {}", str_cut(&key, '.'),
               shown(attempt->subject.agent->loadout, flip.file));
}

void add_unused_fixes(AuditResult *audit)
{
    Arena *arena = audit->loadout->context->arena;
    UnusedReport *report = &audit->unused;
    SwitchPlan plan = switch_plan_new(audit->loadout, false, ANY_SCOPE);
    Switchables subjects = unused_subjects(arena, report);
    FOR_EACH (subject, subjects)
        switch_plan_add(&plan, subject);
    switch_plan_settle(&plan);
    if (plan.edits.len)
        audit->savings = find_effects(plan.before, plan.after, NULL);

    // The attempts are in the report's order.
    Map ambiguous = ambiguous_names(arena, audit->loadout);
    Map of_plugins = {0};
    size_t next = 0;
    for (UnusedPlugin *plugin = report->plugins.at; next < report->plugins.len; plugin++) {
        plugin->fix = fix_for(arena, plan.attempts.at[next++], &ambiguous);
        *map_slot(arena, &of_plugins, name_key(arena, plugin->whole)) = &plugin->fix;
    }
    for (size_t i = 0; i < report->items.len; i++) {
        UnusedItem *unused = &report->items.at[i];
        Switchable whole = {.agent = unused->item->agent, .plugin = unused->item->plugin};
        if (unused->goes_with_plugin) {
            unused->fix = *(const Fix *)map_get(&of_plugins, name_key(arena, whole));
            continue;
        }
        const Attempt *attempt = plan.attempts.at[next++];
        unused->fix = fix_for(arena, attempt, &ambiguous);
        unused->by_hand = describe_by_hand(arena, attempt);
    }
}
