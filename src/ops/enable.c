// `enable`: takes a switch out again, or gives an agent what only another has.
#include "ops/fix_cautions.h"
#include "ops/pipeline.h"
#include "ops/switch_command.h"

static bool is_off_with_its_plugin(Switchable subject)
{
    return subject.item && subject.plugin && subject.plugin->status.state == STATE_DISABLED;
}

static void explain_state(SwitchCommand *cmd, Switchable best, bool is_in_another_agent)
{
    Status status = switchable_status(best);
    Str start =
        fmt(cmd->arena, "In {}, {}", best.agent->harness->name, subject_phrase(cmd->arena, best));
    Fix instead = status.fix;
    if (is_off_with_its_plugin(best))
        instead = switch_command("enable", (Switchable){.agent = best.agent, .plugin = best.plugin},
                                 S(" --type plugin"));
    if (status.state == STATE_LOADED)
        switch_command_note(cmd, fmt(cmd->arena, "{} is on already.", start));
    else if (status.state == STATE_UNTRUSTED)
        switch_command_note(cmd,
                            fmt(cmd->arena, "{} is on already, but {}.", start, status.reason));
    else if (status.state == STATE_REJECTED && is_in_another_agent)
        switch_command_note(cmd, fmt(cmd->arena, "{} does not load: {}.", start, status.reason));
    else
        switch_command_refuse(cmd, fmt(cmd->arena, "{} stays off: {}.", start, status.reason),
                              instead);
}

static void add_own_copies(SwitchCommand *cmd, const Agent *agent, Switchables found)
{
    const Switchable *best = NULL;
    size_t planned = cmd->plan.attempts.len;
    FOR_EACH (subject, found) {
        State state = switchable_status(subject).state;
        if (subject.agent != agent)
            continue;
        if (!best || state_is_better(state, switchable_status(*best).state))
            best = &found.at[subject_index];
        if (is_off_with_its_plugin(subject) || state == STATE_SHADOWED || state == STATE_REJECTED)
            continue;
        if (state == STATE_DISABLED || switch_plan_ways(&cmd->plan, subject).len)
            switch_plan_add(&cmd->plan, subject);
    }
    if (best && planned == cmd->plan.attempts.len)
        explain_state(cmd, *best, found.at[0].agent != LAST(found).agent);
}

// A copy that some agent runs is known to be sound. The project's comes before the user's.
static void choose_source(SwitchCommand *cmd, Switchables found, Items *sources)
{
    const Item *best = NULL;
    FOR_EACH (subject, found)
        if (subject.item && item_is_active(subject.item) &&
            (!best || subject.item->level > best->level))
            best = subject.item;
    Str start = fmt(cmd->arena, "{} does not get {}", cmd->harness->name,
                    subject_phrase(cmd->arena, found.at[0]));
    if (best)
        PUSH(cmd->arena, *sources, (Item *)best);
    else if (found.at[0].item)
        switch_command_refuse(cmd, fmt(cmd->arena, "{}: no other agent loads it.", start),
                              (Fix){0});
    else
        switch_command_refuse(cmd,
                              fmt(cmd->arena, "{}: each agent installs plugins itself.", start),
                              fix_advice(S("name its servers and subagents one by one")));
}

// A server that the project had to have approved needs no approval in the user's own settings.
static void add_security_cautions(SwitchCommand *cmd)
{
    Edits edits = {0};
    FOR_EACH (step, cmd->proposal.steps)
        FOR_EACH (edit, step.edits)
            PUSH(cmd->arena, edits, edit);
    Strs cautions = edits.len ? finding_cautions(cmd->plan.before, edits) : (Strs){0};
    FOR_EACH (caution, cautions)
        PUSH(cmd->arena, cmd->proposal.cautions, caution);
}

static Result enable(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_CHANGE};
    SwitchCommand cmd = {.request = request, .result = &result};
    if (!switch_command_open(&cmd, context, NULL, true))
        return result;
    Items sources = {0};
    Strs names = strs_unique(cmd.arena, request->arguments);
    FOR_EACH (name, names) {
        Switchables found = {0};
        if (!switch_command_find(&cmd, name, &found))
            return result;
        if (!switch_command_covers(&cmd, found.at[0])) {
            choose_source(&cmd, found, &sources);
            continue;
        }
        FOR_EACH (agent, cmd.plan.before->agents)
            add_own_copies(&cmd, agent, found);
    }
    switch_command_settle(&cmd);
    FOR_EACH (source, sources)
        give_to_agent(&cmd, source);
    add_security_cautions(&cmd);
    switch_command_propose(&cmd);
    return result;
}

const Operation ENABLE_OPERATION = {
    .name = "enable",
    .purpose = TO_DECIDE,
    .summary = "Turn something on again, or give it to another agent",
    .description =
        "Takes out the switch that keeps a skill, server, subagent or plugin off. If the "
        "agent of --harness lacks it and another has it, a skill is linked, and a server "
        "or subagent is written in that agent's dialect. What cannot be carried over is "
        "named, and no credential is copied to a file that may be committed.",
    .arguments = "NAME...",
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = OPTIONS(HARNESS_OPTION, SWITCH_OPTIONS),
    .examples = "loadout enable pdf-tools  # wherever it is off\n"
                "loadout enable tickets --harness opencode  # a server that only Claude Code has",
    .exit_codes = CHANGE_EXIT_CODES,
    .run = enable,
};
