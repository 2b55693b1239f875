// What an agent cuts from its own start-up text. The resolver has worked out each cut, and these
// checks put them into words.
#include "check/checker.h"
#include "model/rules/listing.h"
#include "resolve/bill.h"

enum { MOST_NAMED = 8 };

static Str budget_advice(Checker *c, const Agent *agent)
{
    const ListingTerms *terms = &agent->listing;
    const ListingRules *rules = agent->harness->listing;
    Str advice = str(rules->advice);
    if (str_has(advice, "$fraction") && terms->fraction == 0)
        advice = fmt(c->arena, "Set the variable {} to $needed", rules->budget_variable);
    // With room for the names that are only listed, and rounded up.
    size_t needed = (terms->needed / 1000 + 2) * 1000;
    size_t thousandths =
        (size_t)(terms->fraction * 1000 * (double)needed / (double)MAX(terms->budget, 1)) + 1;
    Str fraction = S("1");
    // The leading 1 keeps the zeros of a small fraction.
    if (thousandths < 1000)
        fraction = fmt(c->arena, "0.{}", str_skip(fmt(c->arena, "{}", 1000 + thousandths), 1));
    advice = str_replace(c->arena, advice, "$needed", fmt(c->arena, "{}", needed));
    return str_replace(c->arena, advice, "$fraction", fraction);
}

static void report_cut_skills(Checker *c, const Agent *agent, Items cut)
{
    static const char *const fates[] = {[SENT_CUT] = "cuts {n} description{s} ({})",
                                        [SENT_NAME_ONLY] = "drops {n} description{s} ({})",
                                        [SENT_NOTHING] = "leaves out {n} skill{s} ({})"};
    Finding *f = finding_new(c, S(""));
    Strs names[COUNT_OF(fates)] = {0};
    Strs all = {0};
    FOR_EACH (item, cut) {
        PUSH(c->arena, names[item->skill.sending], item->name);
        PUSH(c->arena, all, item->name);
        finding_add_asset(c, f, item->asset);
    }
    Strs parts = {0};
    for (size_t fate = 0; fate < COUNT_OF(fates); fate++)
        if (names[fate].len)
            PUSH(c->arena, parts,
                 fmt(c->arena, fates[fate], names[fate].len,
                     strs_sentence(c->arena, names[fate], MOST_NAMED)));
    f->message = fmt(c->arena, "{}'s list of skills needs {n} {} and has room for {n}, so it {}",
                     agent->harness->name, agent->listing.needed, budget_unit(agent->harness),
                     agent->listing.budget, strs_sentence(c->arena, parts, parts.len));
    agent_set_add(&f->agents, agent);
    f->amount = agent->listing.needed;
    f->limit = agent->listing.budget;
    Str scope = scope_options(c->loadout, NULL);
    finding_add_command(c, f, "loadout context{} --harness {} --verbose", scope,
                        agent->harness->id);
    finding_add_advice(
        c, f, "Turn off the skills that 'loadout audit{} --unused' lists, or shorten descriptions",
        scope);
    finding_add_fix(c, f, fix_advice(budget_advice(c, agent)));
    fingerprint_texts(c, f, all, str(agent->harness->id));
}

static void listing_over_budget(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents) {
        Items cut = {0};
        FOR_EACH (item, agent->skills)
            if (sending_is_over_budget(item->skill.sending))
                PUSH(c->arena, cut, item);
        if (cut.len)
            report_cut_skills(c, agent, cut);
    }
}

static void report_loss(Checker *c, const Item *item, Loss loss)
{
    Finding *f = finding_report(c, "{}: {} {}", shown(c->loadout, item->path),
                                item->agent->harness->name, loss.what);
    finding_add_asset(c, f, item->asset);
    agent_set_add(&f->agents, item->agent);
    finding_cite_line(c, f, item->asset, loss.line);
    finding_add_asset_fix(c, f, item->asset, loss.fix);
    Strs paths = checker_portable_paths(c, item->path, path_in_project(c->loadout, item->path));
    FOR_EACH (path, paths)
        fingerprint_parts(c, f, STRS(c->arena, path, loss.subject));
}

static void instructions_truncated(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (item, agent->instructions)
            FOR_EACH (loss, item->instruction.losses)
                report_loss(c, item, loss);
}

const Check CUT_CHECKS[] = {
    {.id = "listing-over-budget",
     .severity = SEVERITY_WARNING,
     .summary = "An agent cuts descriptions to fit its own budget",
     .cause = "Claude Code, Codex and Copilot limit their list of skills. Past the limit they drop "
              "or cut descriptions, and the model can no longer tell when to use those skills.",
     .cure = "Turn off unused skills, shorten descriptions, or raise the agent's budget.",
     .run = listing_over_budget,
     .scan_only = true},
    {.id = "instructions-truncated",
     .severity = SEVERITY_WARNING,
     .summary = "Instructions do not reach the model",
     .cause = "An instruction file is past its agent's cap on bytes or lines.",
     .cure = "Shorten the file, or raise the cap.",
     .run = instructions_truncated,
     .scan_only = true},
    {0},
};
