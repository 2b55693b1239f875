// `insights`: the project's part of the loadout that `scan` sees, or under --global the home
// folder's. Its totals are from the bill, and its advice is the findings about size and copies.
#include "ops/insights.h"

#include "check/advice.h"
#include "format/tokens.h"
#include "ops/pipeline.h"

static bool is_in_scope(const Item *item)
{
    return item->agent->loadout->without_project || item->level == LEVEL_PROJECT;
}

// What is left of one part of a bill without the items that are out of scope.
static size_t share_of_bill(Items items, size_t part)
{
    bool has_any = false;
    FOR_EACH (item, items) {
        if (!is_in_scope(item))
            part -= item_billed_cost(item, false);
        else if (item_is_billed(item, false))
            has_any = true;
    }
    return has_any ? part : 0;
}

static void add_totals(InsightsResult *answer)
{
    FOR_EACH (agent, answer->loadout->agents) {
        Bill bill = agent_bill(agent, false);
        size_t skills = share_of_bill(agent->skills, bill.skills);
        size_t instructions = share_of_bill(agent->instructions, bill.instructions);
        answer->skill_list_tokens = MAX(answer->skill_list_tokens, skills);
        answer->instruction_tokens = MAX(answer->instruction_tokens, instructions);
    }
    FOR_EACH (skill, answer->skills)
        answer->body_tokens += skill->item->asset->body_tokens;
}

static void add_skills_of(Arena *arena, const Agent *agent, Map *by_name)
{
    Map found = {0};
    FOR_EACH (item, agent->skills) {
        if (item->kind != ITEM_SKILL || !is_in_scope(item) ||
            !state_claims_name(item->status.state))
            continue;
        SkillSummary *skill = OBTAIN(arena, by_name, item->name, SkillSummary);
        if (!skill->item || (item_is_effective(item) && !item_is_effective(skill->item)))
            skill->item = item;
        if (item_is_active(item))
            PUSH(arena, skill->harnesses, str(agent->harness->id));
        if (!map_add(arena, &found, item->name))
            PUSH(arena, skill->duplicated_in, str(agent->harness->id));
    }
}

static UseCount uses_of(const SkillSummary *skill, const UseCounts *counts)
{
    UseCount total = {0};
    FOR_EACH (harness, skill->harnesses) {
        UseCount count = use_count(counts, harness, false, skill->item->name);
        total.uses += count.uses;
        total.last = MAX(total.last, count.last);
        total.is_watched |= count.is_watched;
    }
    return total;
}

static int by_name(const void *a, const void *b)
{
    return str_cmp((*(SkillSummary *const *)a)->item->name,
                   (*(SkillSummary *const *)b)->item->name);
}

static void add_skills(Arena *arena, InsightsResult *answer, const UseCounts *counts)
{
    Map summaries = {0};
    FOR_EACH (agent, answer->loadout->agents)
        add_skills_of(arena, agent, &summaries);
    FOR_EACH (entry, summaries.items) {
        SkillSummary *skill = entry.value;
        skill->harnesses = strs_unique(arena, skill->harnesses);
        skill->duplicated_in = strs_unique(arena, skill->duplicated_in);
        skill->file_tokens = count_tokens(skill->item->asset->document.text);
        skill->uses = uses_of(skill, counts);
        PUSH(arena, answer->skills, skill);
    }
    SORT(answer->skills, by_name);
}

static Findings findings_in_scope(const InsightsResult *answer, const char *check_ids)
{
    const Loadout *loadout = answer->loadout;
    Arena *arena = loadout->context->arena;
    Measurements measured = {0};
    FOR_EACH (skill, answer->skills)
        if (skill->uses.is_watched)
            *OBTAIN(arena, &measured.calls, skill->item->name, size_t) = skill->uses.uses;
    ProjectSettings settings = loadout->project->settings;
    settings.measured = &measured;
    Findings all = run_named_checks(loadout, &settings, check_ids);
    Findings kept = {0};
    FOR_EACH (finding, all) {
        bool is_kept = loadout->without_project;
        FOR_EACH (asset, finding->skills)
            is_kept |= asset_in_project(asset);
        if (is_kept)
            PUSH(arena, kept, finding);
    }
    return kept;
}

static void add_savings(InsightsResult *answer, Findings never_invoked)
{
    SwitchPlan plan = switch_plan_new(answer->loadout, false, ANY_SCOPE);
    FOR_EACH (finding, never_invoked) {
        const Item *unused = finding->detail;
        FOR_EACH (item, unused->asset->items)
            if (item_is_effective(item))
                switch_plan_add(&plan, switchable_item(item));
    }
    switch_plan_settle(&plan);
    if (plan.edits.len)
        answer->savings = find_effects(plan.before, plan.after, NULL);
}

// A skill or a file is large whatever the ledger says, but is advised on only if that is not acked.
static void add_findings(Arena *arena, InsightsResult *answer)
{
    const Loadout *loadout = answer->loadout;
    Findings large_bodies = findings_in_scope(answer, "budget-body-tokens");
    Findings large_files = findings_in_scope(answer, "instructions-large");
    Findings all = findings_in_scope(
        answer, "budget-catalog-tokens listing-over-budget instructions-overlap name-shadow "
                "double-load exact-duplicate");
    Map oversized = {0};
    FOR_EACH (finding, large_bodies) {
        PUSH(arena, all, finding);
        FOR_EACH (asset, finding->skills)
            map_add(arena, &oversized, asset->path);
    }
    FOR_EACH (skill, answer->skills)
        skill->is_oversized = map_get(&oversized, skill->item->asset->path);
    FOR_EACH (finding, large_files) {
        PUSH(arena, all, finding);
        PUSH(arena, answer->large_instruction_files, display_path(loadout, finding->files.at[0]));
    }
    SORT(answer->large_instruction_files, str_compare);
    answer->advice = report_findings(loadout, all)->active;

    const Report *unused = report_findings(loadout, findings_in_scope(answer, "never-invoked"));
    FOR_EACH (finding, unused->active)
        PUSH(arena, answer->unused_skills, ((const Item *)finding->detail)->name);
    SORT(answer->unused_skills, str_compare);
    add_savings(answer, unused->active);
}

static Result insights(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_INSIGHTS};
    const Loadout *loadout = load_loadout(context, request, (ResolveOptions){0}, &result);
    if (!loadout)
        return result;
    UseCounts counts = {0};
    if (request->usage && !request->no_home)
        counts = count_uses(loadout);
    InsightsResult *answer = NEW(arena, InsightsResult);
    answer->loadout = loadout;
    answer->has_usage = counts.watched.items.len > 0;
    answer->instructions = instruction_documents(loadout);
    directives_parse(arena, answer->instructions);
    answer->overlap_tenths = directives_overlap_tenths(arena, answer->instructions);
    add_skills(arena, answer, &counts);
    add_totals(answer);
    add_findings(arena, answer);
    result.insights = answer;
    return result;
}

const Operation INSIGHTS_OPERATION = {
    .name = "insights",
    .purpose = TO_UNDERSTAND,
    .summary = "Say what in this project is worth trimming",
    .description = "Totals the project's skills and instruction files across agents, and names "
                   "those that are large, duplicated or, with --usage, unused.",
    .options = OPTIONS(USAGE_OPTION, JSON_OPTION, VERBOSE_OPTION, ROOT_OPTION, GLOBAL_OPTION),
    .examples = "loadout insights --usage",
    .error_code = EXIT_USAGE,
    .run = insights,
};
