// A fix must remove its finding, add no worse one, and take nothing from another agent. Unless it
// was asked for, it must not start anything that has a security finding either. An objection goes
// to the attempts that touched the files concerned, or failing that to all of them; it refuses an
// attempt only when that is the one suspect.
#include "ops/fix_trial.h"

#include "base/path.h"
#include "check/fixable.h"
#include "model/grant.h"
#include "ops/items.h"
#include "ops/pipeline.h"
#include "resolve/unprotecting.h"

#define STAYS "the edit does not remove the finding"

typedef struct {
    Arena *arena;
    const Batch *batch;
    TrialState before, after;
    TrialVerdict verdict;
} Trial;

TrialState trial_state(TrialState disk, Edits edits)
{
    if (disk.report->linted) {
        const Report *report = lint_edited(disk.report, edits);
        return (TrialState){.report = report, .everyone = report->loadout};
    }
    const Loadout *loadout = disk.report->loadout;
    const ProjectSettings *settings = &loadout->project->settings;
    ResolveOptions options = {.for_checks = true, .count_bodies_over = settings->body_tokens_warn};
    if (disk.report->is_partial)
        options.harness = loadout->agents.at[0]->harness;
    const Loadout *edited = resolve_edited(loadout, edits, options);
    TrialState state = {.report = report_findings(edited, run_checks(edited, settings)),
                        .everyone = edited};
    if (disk.report->is_partial)
        state.everyone = resolve_edited(loadout, edits, (ResolveOptions){0});
    return state;
}

static TrialState state_of_part(Arena *arena, TrialState whole, const Loadout *part)
{
    Report *report = NEW(arena, Report);
    *report = *whole.report;
    report->loadout = part;
    return (TrialState){.report = report, .everyone = part};
}

StatePairs comparable_states(TrialState before, TrialState after)
{
    Arena *arena = after.everyone->context->arena;
    StatePairs pairs = {0};
    PUSH(arena, pairs, (StatePair){.before = before, .after = after});
    Map earlier = {0};
    FOR_EACH (part, before.everyone->parts)
        if (part->target->kind == TARGET_SET_UP || part->target->kind == TARGET_MCP)
            *map_slot(arena, &earlier, part->target->path) = part;
    FOR_EACH (part, after.everyone->parts) {
        const Loadout *old = map_get(&earlier, part->target->path);
        if (old && old->target->kind == part->target->kind)
            PUSH(arena, pairs,
                 (StatePair){.before = state_of_part(arena, before, old),
                             .after = state_of_part(arena, after, part)});
    }
    return pairs;
}

Str finding_key(Arena *arena, const Finding *finding)
{
    Str file = finding->files.len ? finding->files.at[0] : S("");
    return fmt(arena, "{}\n{}\n{}", finding->check->id, finding->message, file);
}

Map index_findings(Arena *arena, Findings findings)
{
    Map known = {0};
    FOR_EACH (finding, findings) {
        *map_slot(arena, &known, finding->fingerprint) = finding;
        *map_slot(arena, &known, finding_key(arena, finding)) = finding;
    }
    return known;
}

const Finding *indexed_finding(Arena *arena, const Map *known, const Finding *finding)
{
    const Finding *found = map_get(known, finding->fingerprint);
    return found ? found : map_get(known, finding_key(arena, finding));
}

static void object(Trial *t, Attempts suspects, Str reason)
{
    // One with no edits shares the fate of the attempt that it repeats.
    size_t editing = 0;
    FOR_EACH (attempt, suspects)
        editing += attempt->edits.len > 0;
    if (editing > 1) {
        if (t->verdict == TRIAL_PASSED)
            t->verdict = TRIAL_UNCLEAR;
        return;
    }
    t->verdict = TRIAL_REFUSED;
    FOR_EACH (attempt, suspects)
        if (!attempt->refusal.len)
            attempt->refusal = reason;
}

static Attempts suspects_for(const Trial *t, Strs files)
{
    const Attempts *found = NULL;
    FOR_EACH (file, files) {
        const Attempts *here = batch_attempts_at(t->batch, file);
        if (here && found && here != found)
            return t->batch->attempts;
        if (here)
            found = here;
    }
    return found ? *found : t->batch->attempts;
}

// A finding about many lines offers fixes for a few at a time.
static bool has_next_fix(const Finding *now, const Finding *before)
{
    return finding_is_fixable(now) && before->fixes.len &&
           !str_eq(now->fixes.at[0].text, before->fixes.at[0].text);
}

// Two edits of a file may each be right, and spoil each other.
static void require_findings_gone(Trial *t)
{
    Map left = index_findings(t->arena, t->after.report->active);
    FOR_EACH (attempt, t->batch->attempts) {
        const Finding *same = indexed_finding(t->arena, &left, attempt->finding);
        if (!same || has_next_fix(same, attempt->finding))
            continue;
        Attempts suspects = {.at = &attempt, .len = 1};
        if (attempt->edits.len)
            suspects = *batch_attempts_at(t->batch, attempt->edits.at[0].path);
        object(t, suspects, S(STAYS));
    }
}

// It asks for a look at a command, which the cautions give.
static bool asks_for_review(const Finding *finding)
{
    Harm harm = finding->check->harm;
    return harm == HARM_UNREVIEWED_COMMAND || harm == HARM_UNREVIEWED_HOOK;
}

bool is_security_finding(const Finding *finding)
{
    return finding->severity > SEVERITY_NOTE && !asks_for_review(finding) &&
           (finding->family == FAMILY_SECURITY || finding->check->harm != HARM_NONE);
}

static Str brings(Arena *arena, const Finding *finding)
{
    return fmt(arena, "the edit would bring the {} {}: {}", severity_name(finding->severity),
               finding->check->id, finding->message);
}

// A moved file's finding has another fingerprint, and may name another path.
static Str finding_gist(Arena *arena, const Finding *finding)
{
    return fmt(arena, "{}\n{}", finding->check->id, finding->message);
}

static bool moves_a_file(const Attempt *attempt)
{
    FOR_EACH (edit, attempt->edits)
        if (edit.kind == EDIT_MOVE)
            return true;
    return false;
}

static bool is_stale_reference(const Finding *finding)
{
    return finding->family == FAMILY_CONFLICT || finding->check->fault == FAULT_IMPORT;
}

// A graver finding that the next round may mend is let through, as a debt.
static bool is_worse(Trial *t, Attempt *attempt, const Finding *finding)
{
    if (attempt->is_asked_for)
        return finding->severity > attempt->finding->severity && !is_security_finding(finding);
    if (is_security_finding(finding) || (is_stale_reference(finding) && moves_a_file(attempt)))
        return true;
    if (finding->severity <= attempt->finding->severity)
        return false;
    if (!finding_is_fixable(finding))
        return true;
    PUSH(t->arena, attempt->debts, (Finding *)finding);
    return false;
}

static void require_nothing_worse(Trial *t)
{
    Map known = index_findings(t->arena, t->before.report->active);
    FOR_EACH (finding, t->before.report->active)
        map_add(t->arena, &known, finding_gist(t->arena, finding));
    FOR_EACH (finding, t->after.report->active) {
        bool is_slight = finding->severity == SEVERITY_NOTE && !is_stale_reference(finding);
        if (is_slight || asks_for_review(finding) || indexed_finding(t->arena, &known, finding) ||
            map_get(&known, finding_gist(t->arena, finding)))
            continue;
        Attempts suspects = suspects_for(t, finding->files);
        bool harms = false;
        FOR_EACH (attempt, suspects)
            harms = harms || is_worse(t, attempt, finding);
        if (harms)
            object(t, suspects, brings(t->arena, finding));
    }
}

bool refuse_unpaid(Attempts attempts, TrialState state)
{
    Arena *arena = state.everyone->context->arena;
    Map left = index_findings(arena, state.report->active);
    bool any = false;
    FOR_EACH (attempt, attempts) {
        FOR_EACH (debt, attempt->debts)
            if (indexed_finding(arena, &left, debt))
                attempt->refusal = brings(arena, debt);
        if (indexed_finding(arena, &left, attempt->finding))
            attempt->refusal = S(STAYS);
        any = any || attempt->refusal.len;
    }
    return any;
}

// A mended setting may well turn something off. A mended skill that pushes out another is a choice.
static bool may_take_from(const Trial *t, const Attempt *attempt, const Harness *harness)
{
    if (attempt->finding->skills.len && !attempt->is_asked_for)
        return false;
    FOR_EACH (agent, t->before.report->loadout->agents)
        if (agent->harness == harness)
            return agent_set_has(attempt->finding->agents, agent);
    return false;
}

static Strs item_files(Arena *arena, const Item *item)
{
    Strs files = {0};
    PUSH(arena, files, item->asset ? item->asset->path : item->path);
    return files;
}

static void require_nothing_taken(Trial *t, const Effect *effect)
{
    const Harness *harness = effect->harness;
    if (effect->could_start && !effect->can_start)
        object(t, t->batch->attempts, fmt(t->arena, "{} would no longer start", harness->name));
    FOR_EACH (item, effect->lost) {
        Attempts suspects = suspects_for(t, item_files(t->arena, item));
        bool is_meant = true;
        FOR_EACH (attempt, suspects)
            is_meant = is_meant && may_take_from(t, attempt, harness);
        if (!is_meant)
            object(t, suspects,
                   fmt(t->arena, "{} would lose the {} '{}'", harness->name,
                       item_kind_name(item->kind), item_label(item)));
    }
}

// The files of all that starts to load, run or apply.
static Map started_files(const Trial *t, Effects effects)
{
    Map files = {0};
    FOR_EACH (effect, effects) {
        Items items = effect.gained;
        FOR_EACH (agent, t->after.everyone->agents)
            if (agent->harness == effect.harness && effect.can_start && !effect.could_start)
                items = agent_items(t->arena, agent);
        FOR_EACH (item, items)
            map_add(t->arena, &files, item_files(t->arena, item).at[0]);
    }
    GrantChanges widenings = grant_widenings(t->arena, t->before.report->loadout->grants,
                                             t->after.report->loadout->grants);
    FOR_EACH (change, widenings) {
        if (!change.after)
            continue;
        map_add(t->arena, &files, change.after->path);
        FOR_EACH (script, change.after->scripts)
            map_add(t->arena, &files, script->path);
    }
    FOR_EACH (attempt, t->batch->attempts) {
        FaultKind fault = attempt->finding->check->fault;
        if (fault != FAULT_HOOK_SCRIPT && fault != FAULT_HOOK_NEVER_FIRES)
            continue;
        FOR_EACH (file, attempt->finding->files)
            map_add(t->arena, &files, file);
        FOR_EACH (edit, attempt->edits)
            map_add(t->arena, &files, edit.path);
    }
    return files;
}

static void require_nothing_risky_started(Trial *t, Effects effects)
{
    Map started = started_files(t, effects);
    FOR_EACH (finding, t->after.report->active) {
        if (!is_security_finding(finding))
            continue;
        bool starts = false;
        FOR_EACH (file, finding->files)
            starts = starts || map_get(&started, file);
        // A batch is all asked for, or not at all.
        if (starts && !t->batch->attempts.at[0]->is_asked_for)
            object(t, suspects_for(t, finding->files),
                   fmt(t->arena, "the edit would put to work what has the {} {}: {}",
                       severity_name(finding->severity), finding->check->id, finding->message));
    }
}

// No check reports these in the user's own settings, or in a file that is still discarded. Where a
// file could not be parsed before, it is not the edit that wrote them.
static void require_no_protection_written_off(Trial *t)
{
    if (t->batch->attempts.at[0]->is_asked_for)
        return;
    Map parsed = {0};
    FOR_EACH (agent, t->before.everyone->agents)
        FOR_EACH (item, agent->settings)
            if (item->config && item->config->root)
                map_add(t->arena, &parsed, item->path);
    Map known = {0};
    Grants before = unprotecting_settings(t->before.everyone);
    FOR_EACH (grant, before)
        map_add(t->arena, &known, grant_identity(t->arena, grant));
    Grants after = unprotecting_settings(t->after.everyone);
    FOR_EACH (grant, after)
        if (map_get(&parsed, grant->path) && !map_get(&known, grant_identity(t->arena, grant)))
            object(t, suspects_for(t, (Strs){.at = &grant->path, .len = 1}),
                   fmt(t->arena, "the edit would write '{}', which {}", grant_line(t->arena, grant),
                       grant->effect));
}

TrialVerdict judge_batch(const Batch *batch, TrialState before, TrialState after)
{
    Trial t = {
        .arena = after.everyone->context->arena, .batch = batch, .before = before, .after = after};
    require_findings_gone(&t);
    StatePairs pairs = comparable_states(before, after);
    FOR_EACH (pair, pairs) {
        t.before = pair.before;
        t.after = pair.after;
        Effects effects = find_effects(pair.before.everyone, pair.after.everyone, NULL);
        require_nothing_risky_started(&t, effects);
        require_no_protection_written_off(&t);
        if (pair_index == 0)
            require_nothing_worse(&t);
        FOR_EACH (effect, effects)
            require_nothing_taken(&t, &effect);
    }
    return t.verdict;
}
