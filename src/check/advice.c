// Ways to send fewer tokens at every start: instruction files that are long or repeat each other,
// descriptions that are over a budget in bytes, and skills that nobody calls. The last two need
// numbers that only `catalog` and `insights` have, so `scan` does not run them.
#include "check/advice.h"

#include "check/checker.h"
#include "check/directives.h"
#include "resolve/bill.h"

enum { LARGE_INSTRUCTION_TOKENS = 2500, NOTABLE_OVERLAP_TENTHS = 250, MOST_NAMED = 4 };

static void large_instructions(Checker *c, const Asset *asset)
{
    size_t tokens = 0;
    AgentSet agents = {0};
    FOR_EACH (item, asset->items) {
        size_t sent = item->kind == ITEM_INSTRUCTION ? item_billed_cost(item, true) : 0;
        if (sent <= LARGE_INSTRUCTION_TOKENS || plugin_is_stored(item->plugin))
            continue;
        tokens = MAX(tokens, sent);
        agent_set_add(&agents, item->agent);
    }
    if (!tokens)
        return;
    Finding *f = finding_report(c, "{} is {n} tokens of instructions that every session gets",
                                shown(c->loadout, asset->path), tokens);
    finding_add_asset(c, f, asset);
    finding_cite(c, f, asset->path, 0, S(""));
    f->agents = agents;
    f->amount = tokens;
    f->limit = LARGE_INSTRUCTION_TOKENS;
    finding_add_advice(c, f, "Move what is seldom needed into a skill");
    // These files change often, so an ack lasts until the size passes the next multiple of the
    // limit.
    fingerprint_parts(c, f,
                      STRS(c->arena, instruction_fingerprint_path(c, asset),
                           fmt(c->arena, "{}", tokens / LARGE_INSTRUCTION_TOKENS)));
}

// Those that have a directive in common with another.
static InstructionDocuments documents_that_share(Arena *arena, InstructionDocuments documents)
{
    Map first_holders = {0};
    Map sharing = {0};
    FOR_EACH (document, documents) {
        FOR_EACH (directive, document->directives) {
            InstructionDocument **first = (void *)map_slot(arena, &first_holders, directive.key);
            if (!*first) {
                *first = document;
            } else if (*first != document) {
                map_add(arena, &sharing, (*first)->path);
                map_add(arena, &sharing, document->path);
            }
        }
    }
    InstructionDocuments kept = {0};
    FOR_EACH (document, documents)
        if (map_get(&sharing, document->path))
            PUSH(arena, kept, document);
    return kept;
}

static void instructions_overlap(Checker *c)
{
    InstructionDocuments all = instruction_documents(c->loadout);
    InstructionDocuments always_sent = {0};
    FOR_EACH (document, all)
        if (!document->is_path_scoped)
            PUSH(c->arena, always_sent, document);
    if (always_sent.len < 2)
        return;
    directives_parse(c->arena, always_sent);
    size_t tenths = directives_overlap_tenths(c->arena, always_sent);
    InstructionDocuments sharing = documents_that_share(c->arena, always_sent);
    if (tenths < NOTABLE_OVERLAP_TENTHS || !sharing.len)
        return;

    Finding *f = finding_new(c, S(""));
    Strs names = {0};
    Strs paths = {0};
    FOR_EACH (document, sharing) {
        finding_add_skill(c, f, document->asset);
        finding_cite(c, f, document->asset->path, 0, S(""));
        PUSH(c->arena, names, document->path);
        PUSH(c->arena, paths, instruction_fingerprint_path(c, document->asset));
    }
    f->message = fmt(c->arena, "the instruction files overlap by {}%: {} repeat each other",
                     tenths_text(c->arena, tenths), strs_sentence(c->arena, names, MOST_NAMED));
    finding_add_command(c, f, "loadout instructions --verbose{}", root_option(c->loadout));
    finding_add_advice(c, f, "Keep the shared text in one file, and import it or link to it");
    fingerprint_parts(c, f, paths);
}

size_t description_bytes(const Agent *agent)
{
    size_t bytes = 0;
    FOR_EACH (item, agent->skills)
        if (item_is_billed(item, true))
            bytes += item->description.len;
    return bytes;
}

static void catalogue_over_budget(Checker *c)
{
    const Measurements *measured = c->settings->measured;
    if (!measured || !measured->byte_budget)
        return;
    const size_t *budget = measured->byte_budget;
    FOR_EACH (agent, c->loadout->agents) {
        size_t bytes = description_bytes(agent);
        if (bytes <= *budget)
            continue;
        Finding *f = finding_report(c, "the descriptions have {n} byte{s}, over the budget of {n}",
                                    bytes, *budget);
        f->amount = bytes;
        f->limit = *budget;
        finding_add_advice(c, f, "Remove skills, or shorten their descriptions");
        fingerprint_parts(c, f, STRS(c->arena, fmt(c->arena, "{} > {}", bytes, *budget)));
    }
}

// The finding's `detail` is the Item.
static void never_invoked(Checker *c, const Asset *skill)
{
    if (!c->settings->measured)
        return;
    FOR_EACH (item, skill->items) {
        const size_t *calls = map_get(&c->settings->measured->calls, item->name);
        if (!calls || *calls || !item_is_effective(item))
            continue;
        Finding *f = finding_report(c, "'{}' was never called", item->name);
        finding_add_skill(c, f, skill);
        finding_cite(c, f, skill->path, 0, S(""));
        f->detail = item;
        finding_add_command(c, f, "loadout audit --unused{}", root_option(c->loadout));
        fingerprint_parts(c, f, STRS(c->arena, item->name));
        return;
    }
}

const Check ADVICE_CHECKS[] = {
    {.id = "instructions-large",
     .severity = SEVERITY_NOTE,
     .summary = "A long instruction file is sent in every session",
     .cause = "An agent sends more than 2,500 tokens of one instruction file before the first "
              "prompt. A rule that is limited to some paths does not count.",
     .cure = "Move what is seldom needed into a skill, which is read on demand.",
     .each_file = large_instructions,
     .scan_only = true},
    {.id = "instructions-overlap",
     .severity = SEVERITY_NOTE,
     .summary = "Instruction files repeat each other",
     .cause = "A quarter or more of the directives in the project's instruction files occur more "
              "than once. Copies drift apart, and an agent that reads both pays twice.",
     .cure = "Keep the shared text in one file, and import it or link to it.",
     .run = instructions_overlap,
     .scan_only = true},
    {.id = "catalogue-over-budget",
     .severity = SEVERITY_WARNING,
     .summary = "A catalogue's descriptions are over --budget",
     .cause = "The descriptions that 'loadout catalog' counts have more bytes than its --budget. "
              "Only that command looks for this.",
     .cure = "Remove skills, or shorten their descriptions.",
     .run = catalogue_over_budget,
     .view_only = true},
    {.id = "never-invoked",
     .severity = SEVERITY_NOTE,
     .summary = "A skill was never called",
     .cause = "Its description is sent in every session, and the counts show no call. Only "
              "'loadout insights --usage' and 'loadout catalog' with counts look for this.",
     .cure = "Turn it off; 'loadout audit --unused' says how.",
     .each_skill = never_invoked,
     .view_only = true},
    {0},
};
