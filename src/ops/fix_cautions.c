// What the user should know before agreeing to fixes that passed their trial.
#include "ops/fix_cautions.h"

#include "model/grant.h"
#include "ops/fix_trial.h"
#include "ops/items.h"
#include "resolve/unprotecting.h"

static Str describe_start(Arena *arena, const Item *item)
{
    if (item->kind == ITEM_HOOK)
        return fmt(arena, "This makes a {} hook run: {}", item->name,
                   hook_shown_action(arena, item));
    if (item->kind == ITEM_SERVER)
        return fmt(arena, "This makes the server '{}' start.", item->name);
    if (item->kind == ITEM_SETTINGS)
        return fmt(arena, "This makes all of {} take effect, with any permissions that it gives.",
                   item_label(item));
    return S("");
}

// The files in which a permission rule that did nothing is rewritten. Its old form is no loss.
static Map files_with_mended_rules(Arena *arena, Attempts passed)
{
    Map files = {0};
    FOR_EACH (attempt, passed)
        if (attempt->finding->check->fault == FAULT_PERMISSION_RULE)
            map_add(arena, &files, attempt->finding->files.at[0]);
    return files;
}

static void add_grant_cautions(Attempts passed, const Loadout *before, const Loadout *after,
                               Strs *lines)
{
    Arena *arena = after->context->arena;
    Map mended = files_with_mended_rules(arena, passed);
    GrantChanges widenings = grant_widenings(arena, before->grants, after->grants);
    FOR_EACH (change, widenings) {
        const Grant *grant = change.after ? change.after : change.before;
        bool is_an_item = change.kind == WIDENED_BY_ADDING &&
                          (grant->kind == GRANT_HOOK || grant->kind == GRANT_SERVER);
        bool is_rule = grant->kind == GRANT_DENY || grant->kind == GRANT_ASK;
        if (!is_an_item && !(is_rule && map_get(&mended, grant->path)))
            PUSH(arena, *lines,
                 fmt(arena, "In {}, this {}", grant->file, grant_change_sentence(arena, change)));
    }
}

// The user's own settings are no grants, so nothing else names these.
static void add_own_cautions(Arena *arena, const Loadout *after, Attempts passed, Strs *lines)
{
    Map edited = {0};
    FOR_EACH (attempt, passed)
        FOR_EACH (edit, attempt->edits)
            map_add(arena, &edited, edit.path);
    Grants settings = unprotecting_settings(after);
    FOR_EACH (grant, settings)
        if (map_get(&edited, grant->path) && !path_in_project(after, grant->path))
            PUSH(arena, *lines,
                 fmt(arena, "In {}, '{}' {}.", shown(after, grant->path), grant_line(arena, grant),
                     grant->effect));
}

static void add_finding_cautions(Arena *arena, const Report *before, const Report *after,
                                 Strs *lines)
{
    Map acked = index_findings(arena, before->acked);
    Map known = index_findings(arena, before->active);
    FOR_EACH (finding, after->active) {
        if (indexed_finding(arena, &known, finding))
            continue;
        if (indexed_finding(arena, &acked, finding))
            PUSH(arena, *lines,
                 fmt(arena, "An ack of {} no longer matches: {}", finding->check->id,
                     finding->message));
        else if (is_security_finding(finding))
            PUSH(arena, *lines,
                 fmt(arena, "This brings the security finding {}: {}", finding->check->id,
                     finding->message));
    }
}

Strs finding_cautions(const Loadout *loadout, Edits edits)
{
    TrialState disk = {.report = &(Report){.loadout = loadout}};
    Strs lines = {0};
    add_finding_cautions(loadout->context->arena, trial_state(disk, (Edits){0}).report,
                         trial_state(disk, edits).report, &lines);
    return lines;
}

Strs trial_cautions(Attempts passed, TrialState before, TrialState after)
{
    Arena *arena = after.everyone->context->arena;
    Strs lines = {0};
    add_finding_cautions(arena, before.report, after.report, &lines);
    StatePairs pairs = comparable_states(before, after);
    FOR_EACH (pair, pairs) {
        Effects effects = find_effects(pair.before.everyone, pair.after.everyone, NULL);
        FOR_EACH (effect, effects)
            FOR_EACH (item, effect.gained)
                PUSH(arena, lines, describe_start(arena, item));
    }
    FOR_EACH (attempt, passed) {
        if (attempt->finding->check->fault != FAULT_HOOK_SCRIPT)
            continue;
        Evidence place = attempt->finding->evidence.at[0];
        PUSH(arena, lines,
             fmt(arena, "This makes the hook at {}:{} run.", shown(after.everyone, place.file),
                 place.line));
    }
    FOR_EACH (pair, pairs)
        add_grant_cautions(passed, pair.before.report->loadout, pair.after.report->loadout, &lines);
    add_own_cautions(arena, after.everyone, passed, &lines);
    Map said = {0};
    Strs cautions = {0};
    FOR_EACH (line, lines)
        if (line.len && map_add(arena, &said, line))
            PUSH(arena, cautions, line);
    return cautions;
}
