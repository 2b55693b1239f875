// Skills against the token budgets of loadout.toml. Every figure comes from resolve/bill.h, so that
// a finding cannot contradict the bill that is printed below it.
#include "check/checker.h"
#include "resolve/bill.h"

static void body_budget(Checker *c, const Asset *skill)
{
    size_t budget = c->settings->body_tokens_warn;
    if (skill->body_tokens <= budget)
        return;
    Finding *f = finding_report(c, "the body of '{}' is {n} tokens, over the budget of {n}",
                                skill->name, skill->body_tokens, budget);
    f->amount = skill->body_tokens;
    f->limit = budget;
    finding_add_skill(c, f, skill);
    finding_cite(c, f, skill->path, 0, S(""));
    Str advice = fmt(c->arena, "Move text into bundled files, or trim {}",
                     shell_path(c->loadout, skill->path));
    finding_add_asset_fix(c, f, skill, fix_advice(advice));
    fingerprint_skills(c, f, S(""));
}

static bool is_offered_to(const Asset *tool, const Agent *agent)
{
    FOR_EACH (server, tool->items)
        if (server->agent == agent)
            return true;
    return false;
}

// The budget is on the whole descriptions, since an agent that cuts them to fit has saved nothing.
static void judge_catalog(Checker *c, const Agent *agent)
{
    Items skills = {0};
    FOR_EACH (item, agent->skills)
        if (item->kind == ITEM_SKILL && item_is_effective(item))
            PUSH(c->arena, skills, item);
    size_t uncut = uncut_cost(skills).listing;
    size_t budget = c->settings->catalog_tokens_max;
    if (uncut <= budget)
        return;
    Finding *f = finding_report(c,
                                "the names and whole descriptions of the {n} skill{s} of {} come "
                                "to {n} tokens, over the budget of {n}; in its own format and "
                                "after its own cuts, its list of skills costs {n} at every start",
                                skills.len, agent->harness->name, uncut, budget,
                                agent_bill(agent, false).skills);
    f->amount = uncut;
    f->limit = budget;
    FOR_EACH (item, skills)
        finding_add_asset(c, f, item->asset);
    // drskill counts tools among the skills, so they are part of the fingerprint.
    FOR_EACH (tool, c->loadout->tools)
        if (is_offered_to(tool, agent))
            finding_add_asset(c, f, tool);
    agent_set_add(&f->agents, agent);
    finding_add_command(c, f, "loadout list{} --tokens --harness {}",
                        scope_options(c->loadout, NULL), agent->harness->id);
    fingerprint_skills(c, f, str(agent->harness->id));
}

static void catalog_budget(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents)
        judge_catalog(c, agent);
}

const Check BUDGET_CHECKS[] = {
    {.id = "budget-catalog-tokens",
     .severity = SEVERITY_WARNING,
     .summary = "An agent's skill list is over budget",
     .cause = "The names and whole descriptions that one agent is offered add up to more than "
              "[budget] catalog_tokens_max. What it sends, after its own cuts, is on its bill.",
     .cure = "Remove or hide skills, or shorten their descriptions.",
     .run = catalog_budget,
     .scan_only = true},
    {.id = "budget-body-tokens",
     .severity = SEVERITY_WARNING,
     .summary = "A skill's body is over budget",
     .cause = "The text after the frontmatter, which is sent whole at each use, is more than "
              "[budget] body_tokens_warn.",
     .cure = "Trim it, or move text into bundled files that are read on demand.",
     .each_skill = body_budget},
    {0},
};
