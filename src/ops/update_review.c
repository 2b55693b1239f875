// What an update would add to the project as `scan` sees it: findings, grants, and the commands
// that a skill runs when it loads.
#include "ops/pipeline.h"
#include "ops/update.h"

static Map commands_by_skill(Arena *arena, Findings findings)
{
    Map commands = {0};
    FOR_EACH (finding, findings)
        if (finding->check->harm == HARM_UNREVIEWED_COMMAND && finding->names.len)
            FOR_EACH (command, finding->approval.commands)
                GROUP(arena, &commands, finding->names.at[0], Strs, command);
    return commands;
}

static void add_commands(Arena *arena, const Map *these, const Map *others, const char *verb,
                         Strs *sentences)
{
    FOR_EACH (entry, these->items) {
        const Strs *known = map_get(others, entry.key);
        Strs commands = strs_unique(arena, *(const Strs *)entry.value);
        FOR_EACH (command, commands)
            if (!known || !strs_have(*known, command))
                PUSH(arena, *sentences,
                     fmt(arena, "{} {} when it loads: {}", entry.key, verb, command));
    }
}

static Strs changed_commands(Arena *arena, Findings before, Findings after)
{
    Map old = commands_by_skill(arena, before);
    Map now = commands_by_skill(arena, after);
    Strs sentences = {0};
    add_commands(arena, &old, &now, "no longer runs this", &sentences);
    add_commands(arena, &now, &old, "now runs this", &sentences);
    return sentences;
}

void update_review(const Project *project, const Request *request, Edits edits,
                   UpdateResult *answer, Proposal *proposal)
{
    const Context *context = answer->scope->context;
    Arena *arena = context->arena;
    Request scope = {.global = answer->scope->level == LEVEL_USER, .no_home = request->no_home};
    ResolveOptions options = {.project = project,
                              .count_bodies_over = project->settings.body_tokens_warn,
                              .for_checks = true};
    const Loadout *before = load_loadout(context, &scope, options, &(Result){0});
    const Loadout *after = resolve_edited(before, edits, options);
    Findings old = run_checks(before, &project->settings);
    Findings now = run_checks(after, &project->settings);
    EarlierFindings earlier = earlier_findings(arena, old);
    const Report *report = report_findings(after, now);
    FOR_EACH (finding, report->active)
        if (!was_there_before(&earlier, finding))
            PUSH(arena, answer->findings, finding);
    answer->commands = changed_commands(arena, old, now);
    answer->grants = grant_widenings(arena, before->grants, after->grants);
    answer->after = proposal->after = after;
    proposal->before = before;
}
