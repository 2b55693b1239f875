// From typed names to subjects, and from a settled plan to the steps and notes of a proposal.
#include "ops/switch_command.h"

#include "base/nearest.h"
#include "ops/pipeline.h"

enum { MOST_NAMED = 5 };

static const char *const SCOPE_WORDS[] = {
    [SCOPE_LOCAL] = "local", [SCOPE_PROJECT] = "project", [SCOPE_USER] = "user"};

const char *scope_phrase(SwitchScope scope)
{
    static const char *const phrases[] = {[SCOPE_LOCAL] = "for you in this project",
                                          [SCOPE_PROJECT] = "for everybody in this project",
                                          [SCOPE_USER] = "for you in every project"};
    return phrases[scope];
}

Str subject_phrase(Arena *arena, Switchable subject)
{
    return fmt(arena, "the {} {Q}", switchable_type(subject), switchable_name(subject));
}

static Str short_name(Switchable subject)
{
    Str name = switchable_name(subject);
    if (!subject.item)
        return subject.plugin->name;
    return subject.plugin ? str_skip(name, str_find_last(name, ':') + 1) : name;
}

static void index_names(SwitchCommand *cmd)
{
    Str type = cmd->request->type;
    FOR_EACH (agent, cmd->plan.before->agents) {
        Switchables all = agent_switchables(cmd->arena, agent);
        FOR_EACH (subject, all) {
            if (type.len && !str_is(type, switchable_type(subject)))
                continue;
            GROUP(cmd->arena, &cmd->by_name, switchable_name(subject), Switchables, subject);
            GROUP(cmd->arena, &cmd->by_short_name, short_name(subject), Switchables, subject);
        }
    }
}

bool switch_command_open(SwitchCommand *cmd, const Context *context, const Loadout *loadout,
                         bool turns_on)
{
    const Request *request = cmd->request;
    cmd->arena = context->arena;
    if (!find_harness(cmd->arena, request->harness, cmd->result, &cmd->harness))
        return false;
    // The other agents are resolved too, since a change must take nothing from them.
    ResolveOptions options = {.also = cmd->harness, .count_bodies_over = SIZE_MAX};
    if (!loadout)
        loadout = load_loadout(context, &(Request){.root = request->root}, options, cmd->result);
    if (!loadout)
        return false;
    unsigned scope = 0;
    while (scope < ANY_SCOPE && !str_is(request->manage.scope, SCOPE_WORDS[scope]))
        scope++;
    cmd->plan = switch_plan_new(loadout, turns_on, scope);
    cmd->plan.also = cmd->harness;
    cmd->proposal = (Proposal){.command = turns_on ? "enable" : "disable", .before = loadout};
    index_names(cmd);
    return true;
}

bool switch_command_covers(const SwitchCommand *cmd, Switchable subject)
{
    return !cmd->harness || subject.agent->harness == cmd->harness;
}

static Switchables covered(const SwitchCommand *cmd, const Switchables *all)
{
    Switchables kept = {0};
    for (size_t i = 0; all && i < all->len; i++)
        if (switch_command_covers(cmd, all->at[i]))
            PUSH(cmd->arena, kept, all->at[i]);
    return kept;
}

static bool report_unknown(const SwitchCommand *cmd, Str name)
{
    Strs names = {0};
    FOR_EACH (known, cmd->by_name.items)
        PUSH(cmd->arena, names, known.key);
    Str type = cmd->request->type.len ? cmd->request->type : S("skill, server, subagent or plugin");
    return fail_with(cmd->result, EXIT_FAILED,
                     fmt(cmd->arena, "no {} here is named {Q}{}", type, name,
                         did_you_mean(cmd->arena, name, names)));
}

// One thing may have another name in each agent, but not two names in one.
static bool is_clear(const SwitchCommand *cmd, Str name, Switchables found)
{
    FOR_EACH (other, found) {
        Switchable first = found.at[0];
        Switchable previous = found.at[other_index ? other_index - 1 : 0];
        bool has_other_type = !str_is(str(switchable_type(first)), switchable_type(other));
        bool has_other_name = previous.agent == other.agent &&
                              !str_eq(switchable_name(previous), switchable_name(other));
        if (has_other_type || has_other_name)
            return fail_with(cmd->result, EXIT_USAGE,
                             fmt(cmd->arena, "{Q} may be {} or {}; {}", name,
                                 subject_phrase(cmd->arena, has_other_type ? first : previous),
                                 subject_phrase(cmd->arena, other),
                                 has_other_type ? "choose with --type" : "give the whole name"));
    }
    return true;
}

bool switch_command_find(SwitchCommand *cmd, Str name, Switchables *found)
{
    const Switchables *exact = map_get(&cmd->by_name, name);
    const Switchables *loose = map_get(&cmd->by_short_name, name);
    if (!exact && !loose)
        return report_unknown(cmd, name);
    *found = covered(cmd, exact);
    if (!found->len)
        *found = covered(cmd, loose);
    if (!found->len)
        *found = exact ? *exact : *loose;
    return is_clear(cmd, name, *found);
}

void switch_command_note(SwitchCommand *cmd, Str sentence)
{
    if (map_add(cmd->arena, &cmd->said, sentence))
        PUSH(cmd->arena, cmd->proposal.notes, sentence);
}

void switch_command_refuse(SwitchCommand *cmd, Str sentence, Fix instead)
{
    cmd->proposal.is_incomplete = true;
    if (instead.text.len)
        sentence = fmt(cmd->arena, "{} The nearest: {}", sentence, instead.text);
    switch_command_note(cmd, sentence);
}

static Str scopes_with_a_switch(SwitchCommand *cmd, Switchable subject)
{
    SwitchPlan anywhere = cmd->plan;
    anywhere.scope = ANY_SCOPE;
    Ways ways = switch_plan_ways(&anywhere, subject);
    Strs words = {0};
    FOR_EACH (way, ways)
        PUSH(cmd->arena, words, str(SCOPE_WORDS[way.at[0].scope]));
    return strs_join(cmd->arena, strs_unique(cmd->arena, words), " or ");
}

static void refuse_without_switch(SwitchCommand *cmd, Switchable subject)
{
    Arena *arena = cmd->arena;
    const char *agent = subject.agent->harness->name;
    Str phrase = subject_phrase(arena, subject);
    Str scopes = scopes_with_a_switch(cmd, subject);
    if (scopes.len)
        switch_command_refuse(cmd,
                              fmt(arena, "{} has no switch for {} in that scope.", agent, phrase),
                              fix_advice(fmt(arena, "--scope {}", scopes)));
    else if (subject.item && subject.plugin)
        switch_command_refuse(
            cmd, fmt(arena, "{} has no switch for {}, only for its whole plugin.", agent, phrase),
            switch_command("disable",
                           (Switchable){.agent = subject.agent, .plugin = subject.plugin},
                           S(" --type plugin")));
    else
        switch_command_refuse(
            cmd, fmt(arena, "{} has no switch for {} that loadout knows.", agent, phrase),
            nearest_off_fix(subject));
}

static void report_failure(SwitchCommand *cmd, const Attempt *attempt)
{
    Switchable subject = attempt->subject;
    if (!attempt->ways.len && (!cmd->plan.turns_on || scopes_with_a_switch(cmd, subject).len)) {
        refuse_without_switch(cmd, subject);
        return;
    }
    Str obstacle = attempt->obstacle.len ? attempt->obstacle : switchable_status(subject).reason;
    switch_command_refuse(cmd,
                          fmt(cmd->arena, "In {}, {} stays {}: {}.", subject.agent->harness->name,
                              subject_phrase(cmd->arena, subject),
                              cmd->plan.turns_on ? "off" : "on", obstacle),
                          (Fix){0});
}

static Str step_text(const SwitchCommand *cmd, Attempts alike)
{
    Arena *arena = cmd->arena;
    const Attempt *first = alike.at[0];
    Strs names = {0};
    FOR_EACH (attempt, alike)
        PUSH(arena, names, switchable_name(attempt->subject));
    names = strs_unique(arena, names);
    Str what = subject_phrase(arena, first->subject);
    if (names.len > 1)
        what = fmt(arena, "{n} {}s ({})", names.len, switchable_type(first->subject),
                   strs_sentence(arena, names, MOST_NAMED));
    Str text = fmt(arena, "Turn {} {} in {}, {}", cmd->plan.turns_on ? "on" : "off", what,
                   first->subject.agent->harness->name,
                   scope_phrase(LAST(first->ways.at[first->tried]).scope));
    Flip flip = first->ways.at[first->tried].at[0];
    if (cmd->plan.turns_on || cmd->plan.scope != ANY_SCOPE)
        return text;
    if (flip.rule->doubt)
        return fmt(arena, "{}, since {}", text, flip.rule->doubt);
    if (flip.scope > first->ways.at[0].at[0].scope)
        return fmt(arena, "{}, since {}", text, first->obstacle);
    return text;
}

// Each file's edit goes with the first step that needs it.
static void add_step(SwitchCommand *cmd, Attempts alike, Map *handed_over)
{
    ChangeStep step = {.text = step_text(cmd, alike)};
    FOR_EACH (edit, cmd->plan.edits)
        FOR_EACH (attempt, alike)
            FOR_EACH (flip, attempt->ways.at[attempt->tried])
                if (str_eq(edit.path, flip.file) && map_add(cmd->arena, handed_over, edit.path))
                    PUSH(cmd->arena, step.edits, edit);
    PUSH(cmd->arena, cmd->proposal.steps, step);
    Flip flip = alike.at[0]->ways.at[alike.at[0]->tried].at[0];
    if (flip.rule->doubt && flip.kind == FLIP_OFF && flip.scope != SCOPE_USER)
        PUSH(cmd->arena, cmd->proposal.cautions,
             fmt(cmd->arena, "{}; --scope user is sure to work.", flip.rule->doubt));
}

void switch_command_settle(SwitchCommand *cmd)
{
    switch_plan_settle(&cmd->plan);
    cmd->proposal.after = cmd->plan.after;
    Map groups = {0};
    FOR_EACH (attempt, cmd->plan.attempts) {
        if (!attempt_works(attempt)) {
            report_failure(cmd, attempt);
            continue;
        }
        Str key = fmt(cmd->arena, "{} {} {}", attempt->subject.agent->harness->id,
                      switchable_type(attempt->subject),
                      (size_t)LAST(attempt->ways.at[attempt->tried]).scope);
        GROUP(cmd->arena, &groups, key, Attempts, attempt);
    }
    Map handed_over = {0};
    FOR_EACH (group, groups.items)
        add_step(cmd, *(const Attempts *)group.value, &handed_over);
}

void switch_command_propose(SwitchCommand *cmd)
{
    Strs names = cmd->request->arguments;
    Str summary = names.len ? strs_sentence(cmd->arena, names, MOST_NAMED) : S("what is unused");
    if (cmd->harness)
        summary = fmt(cmd->arena, "{} for {}", summary, cmd->harness->id);
    cmd->proposal.summary = summary;
    propose_change(cmd->plan.before->context, cmd->request, cmd->proposal, cmd->result);
}
