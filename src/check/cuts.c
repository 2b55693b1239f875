// What an agent cuts from its own start-up text.
#include "check/checker.h"
#include "resolve/bill.h"

enum { MOST_NAMED = 8 };

static Str budget_advice(Checker *c, const Agent *agent)
{
    const ListingTerms *terms = &agent->listing;
    const ListingRules *rules = &agent->harness->listing;
    Str advice = str(rules->advice);
    if (str_has(advice, "$fraction") && terms->fraction == 0)
        advice = fmt(c->arena, "Set the variable {} to $needed", rules->budget_variable);
    // With room for the names that are only listed, and rounded up.
    size_t needed = (terms->needed / 1000 + 2) * 1000;
    size_t thousandths =
        (size_t)(terms->fraction * 1000 * (double)needed / (double)MAX(terms->budget, 1)) + 1;
    Str fraction = thousandths >= 1000 ? S("1")
                                       : fmt(c->arena, "0.{}",
                                             str_skip(fmt(c->arena, "{}", 1000 + thousandths), 1));
    return str_replace(c->arena,
                       str_replace(c->arena, advice, "$needed", fmt(c->arena, "{}", needed)),
                       "$fraction", fraction);
}

static void report_losers(Checker *c, const Agent *agent, Items losers)
{
    static const char *const fates[] = {[SENT_CUT] = "cuts {n} description{s} ({})",
                                        [SENT_NAME_ONLY] = "drops {n} description{s} ({})",
                                        [SENT_NOTHING] = "leaves out {n} skill{s} ({})"};
    Finding *f = add_finding(c, S(""));
    Strs names[COUNT_OF(fates)] = {0};
    Strs all = {0};
    FOR_EACH (item, losers) {
        PUSH(c->arena, names[item->sending], item->name);
        PUSH(c->arena, all, item->name);
        involve_file(c, f, item->asset);
    }
    Strs parts = {0};
    for (size_t fate = SENT_CUT; fate < COUNT_OF(fates); fate++)
        if (names[fate].len)
            PUSH(c->arena, parts,
                 fmt(c->arena, fates[fate], names[fate].len,
                     strs_sentence(c->arena, names[fate], MOST_NAMED)));
    f->message = fmt(c->arena, "{}'s list of skills needs {n} {} and has room for {n}, so it {}",
                     agent->harness->name, agent->listing.needed, budget_unit(agent->harness),
                     agent->listing.budget, strs_sentence(c->arena, parts, parts.len));
    agent_set_add(&f->agents, agent);
    f->amount = agent->listing.needed;
    suggest_command(c, f, "loadout context --harness {} --verbose", agent->harness->id);
    suggest_prose(
        c, f, "Turn off the skills that 'loadout audit --unused' lists, or shorten descriptions");
    suggest(c, f, prose(budget_advice(c, agent)));
    seal_texts(c, f, all, str(agent->harness->id));
}

static void listing_over_budget(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents) {
        Items losers = {0};
        FOR_EACH (item, agent->skills)
            if (item->sending >= SENT_CUT)
                PUSH(c->arena, losers, item);
        if (losers.len)
            report_losers(c, agent, losers);
    }
}

static void report_loss(Checker *c, const Item *item, Loss loss)
{
    bool is_import = str_has(loss.what, "finds no file");
    Finding *f = report(c, "{}: {} {}", shown(c->loadout, item->path),
                        is_import ? "the agent" : item->agent->harness->name, loss.what);
    involve_file(c, f, item->asset);
    agent_set_add(&f->agents, item->agent);
    cite_line(c, f, item->asset, loss.line);
    suggest_edit(c, f, item->asset, loss.fix);
    seal_parts(c, f,
               STRS(c->arena,
                    path_in_project(c->loadout, item->path) ? fingerprint_paths(c, item->path).at[0]
                                                            : display_path(c->loadout, item->path),
                    loss.subject));
}

static void instructions_truncated(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (item, agent->instructions)
            FOR_EACH (loss, item->losses)
                report_loss(c, item, loss);
}

const Check CUT_CHECKS[] = {
    {"listing-over-budget", SEVERITY_WARNING, 0, "An agent cuts descriptions to fit its own budget",
     "Claude Code, Codex and Copilot limit their list of skills. Past the limit they drop or cut "
     "descriptions, and the model can no longer tell when to use those skills.",
     "Turn off unused skills, shorten descriptions, or raise the agent's budget.",
     .run = listing_over_budget, .scan_only = true},
    {"instructions-truncated", SEVERITY_WARNING, 0, "Instructions do not reach the model",
     "An instruction file is past its agent's cap, or imports a file that is missing or too many "
     "hops away. An import of a personal file (*.local.*, or from outside the project) may be "
     "missing.",
     "Shorten the file, raise the cap, or correct the import.", .run = instructions_truncated,
     .scan_only = true},
    {0},
};
