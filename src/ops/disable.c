// `disable`: turns things off with each agent's own switch.
#include "ops/audit.h"
#include "ops/pipeline.h"
#include "ops/switch_command.h"

// For some switches, hidden is as off as it gets.
static bool is_on(SwitchCommand *cmd, Switchable subject)
{
    State state = switchable_status(subject).state;
    if (state != STATE_HIDDEN)
        return state_is_active(state);
    Ways ways = switch_plan_ways(&cmd->plan, subject);
    return !ways.len || ways.at[0].at[0].rule->state != STATE_HIDDEN;
}

static void add_copies(SwitchCommand *cmd, const Agent *agent, Switchables found)
{
    const Switchable *best = NULL;
    size_t planned = cmd->plan.attempts.len;
    FOR_EACH (subject, found) {
        if (subject.agent != agent)
            continue;
        if (!best ||
            state_is_better(switchable_status(subject).state, switchable_status(*best).state))
            best = &found.at[subject_index];
        if (is_on(cmd, subject))
            switch_plan_add(&cmd->plan, subject);
    }
    if (!best || planned < cmd->plan.attempts.len)
        return;
    if (switchable_status(*best).state == STATE_SHADOWED && !best->item->winner)
        switch_plan_add(&cmd->plan, *best);
    else
        switch_command_note(cmd, fmt(cmd->arena, "In {}, {} is off already.", agent->harness->name,
                                     subject_phrase(cmd->arena, *best)));
}

static bool add_named(SwitchCommand *cmd, Str name)
{
    Switchables found = {0};
    if (!switch_command_find(cmd, name, &found))
        return false;
    if (!switch_command_covers(cmd, found.at[0]))
        return fail_with(cmd->result, EXIT_FAILED,
                         fmt(cmd->arena, "{} does not have {}; {} does", cmd->harness->name,
                             subject_phrase(cmd->arena, found.at[0]),
                             found.at[0].agent->harness->name));
    FOR_EACH (agent, cmd->plan.before->agents)
        add_copies(cmd, agent, found);
    return true;
}

static void warn_of_recent(SwitchCommand *cmd, const UnusedReport *report)
{
    enum { MOST_NAMED = 8 };
    Strs names = {0};
    FOR_EACH (unused, report->items)
        if (unused.is_recent && !unused.last_used &&
            (!cmd->request->type.len ||
             str_is(cmd->request->type, switchable_type(switchable_item(unused.item)))))
            PUSH(cmd->arena, names, unused.item->name);
    if (names.len && cmd->plan.attempts.len)
        PUSH(cmd->arena, cmd->proposal.cautions,
             fmt(cmd->arena, "Changed within the {n} day{s}, so perhaps just new: {}.",
                 report->days,
                 strs_sentence(cmd->arena, strs_unique(cmd->arena, names), MOST_NAMED)));
}

static void add_unused(SwitchCommand *cmd, const UnusedReport *report)
{
    Switchables subjects = unused_subjects(cmd->arena, report);
    size_t without_switch = 0;
    FOR_EACH (subject, subjects) {
        if (cmd->request->type.len && !str_is(cmd->request->type, switchable_type(subject)))
            continue;
        if (switch_plan_ways(&cmd->plan, subject).len)
            switch_plan_add(&cmd->plan, subject);
        else
            without_switch++;
    }
    warn_of_recent(cmd, report);
    if (without_switch)
        switch_command_note(cmd, fmt(cmd->arena,
                                     "For {n} more there is no switch{}; 'loadout audit --unused' "
                                     "says what comes nearest.",
                                     without_switch,
                                     cmd->plan.scope == ANY_SCOPE ? "" : " in that scope"));
    FOR_EACH (no_verdict, report->no_verdicts)
        switch_command_note(cmd, describe_no_verdict(cmd->arena, no_verdict));
    if (!subjects.len && (report->judged || !report->no_verdicts.len))
        switch_command_note(
            cmd, fmt(cmd->arena, "Nothing has gone unused for {n} day{s}.", report->days));
}

static Result disable(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_CHANGE};
    SwitchCommand cmd = {.request = request, .result = &result};
    bool takes_unused = request->unused || request->unused_days.len;
    if (takes_unused == (request->arguments.len > 0)) {
        fail_with(&result, EXIT_USAGE, S("give either the names of what to turn off, or --unused"));
        return result;
    }
    const AuditResult *audit = takes_unused ? audit_traces(context, request, &result) : NULL;
    if (result.error.len ||
        !switch_command_open(&cmd, context, audit ? audit->loadout : NULL, false))
        return result;
    cmd.plan.takes_namesakes = !audit;
    if (audit)
        add_unused(&cmd, &audit->unused);
    FOR_EACH (name, request->arguments)
        if (!add_named(&cmd, name))
            return result;
    switch_command_settle(&cmd);
    switch_command_propose(&cmd);
    return result;
}

const Operation DISABLE_OPERATION = {
    .name = "disable",
    .purpose = TO_DECIDE,
    .summary = "Turn off a skill, server, subagent or plugin",
    .description = "Writes each agent's own switch, in the narrowest scope in which it works. It "
                   "first checks that the thing goes off and nothing else is lost, and shows the "
                   "change and what it saves. No skill or server is deleted.",
    .arguments = "[NAME...]",
    .most_arguments = ANY_NUMBER,
    .options =
        OPTIONS(OPTION("unused", unused, NULL, "All that 'loadout audit --unused' lists"),
                OPTION("unused-days", unused_days, "N", "The period for --unused (default: 90)"),
                HARNESS_OPTION, SWITCH_OPTIONS),
    .examples = "loadout disable pdf-tools  # in every agent that has it\n"
                "loadout disable tickets --scope user  # in all your projects\n"
                "loadout disable --unused --dry-run  # what that would really save",
    .exit_codes = CHANGE_EXIT_CODES,
    .run = disable,
};
