// `suggest`: the skills of data/stack.c whose signals the project shows, less those that it has.
#include "ops/suggest.h"

#include "base/file.h"
#include "base/path.h"
#include "install/targets.h"
#include "ops/pipeline.h"

static bool is_on_disk(const Loadout *loadout, Str name)
{
    FOR_EACH (skill, loadout->assets)
        if (asset_is_skill_md(skill) &&
            (str_eq(skill->name, name) || str_eq(path_name(path_parent(skill->path)), name)))
            return true;
    return file_exists(loadout->context->overlay,
                       fmt(loadout->context->arena, "{}/skills/{}/SKILL.md", loadout->root, name));
}

static Recommendation recommend(const Loadout *loadout, const SuggestResult *answer,
                                const Suggestion *suggestion)
{
    Arena *arena = loadout->context->arena;
    Recommendation recommendation = {.suggestion = suggestion};
    Strs evidence = {0};
    FOR_EACH (found, answer->stack) {
        if (str_in(str(found.signal->id), suggestion->signals)) {
            PUSH(arena, recommendation.signals, str(found.signal->id));
            PUSH(arena, evidence, found.evidence);
        }
    }
    recommendation.evidence = strs_join(arena, evidence, "; ");
    recommendation.name =
        suggestion->name ? str(suggestion->name) : path_name(str(suggestion->source));
    if (suggestion->source)
        recommendation.command =
            fmt(arena, "loadout add {}{}", suggestion->source, root_option(loadout));
    else
        recommendation.command =
            fmt(arena, "loadout self-skill install --harness detected{}", root_option(loadout));
    return recommendation;
}

static Result suggest_skills(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_SUGGEST};
    const Project *project = open_project_leniently(context, request, &result);
    if (!project)
        return result;
    ResolveOptions options = {.project = project,
                              .root = project->start,
                              .without_home = request->no_home,
                              .count_bodies_over = SIZE_MAX};
    const Loadout *loadout = resolve(context, &options);
    SuggestResult *answer = NEW(arena, SuggestResult);
    answer->root = loadout->root;
    Site site;
    if (!site_open(context, loadout->root, false, &site) || !site_read_manifest(&site))
        PUSH(arena, result.notices, site.error);
    answer->harnesses = default_harnesses(&site);

    Stack stack = stack_open(loadout);
    FOR_ROWS (signal, STACK_SIGNALS, id) {
        Str evidence = stack_evidence(&stack, signal->tests);
        if (evidence.len)
            PUSH(arena, answer->stack, (FoundSignal){.signal = signal, .evidence = evidence});
    }
    FOR_ROWS (suggestion, SUGGESTIONS, signals) {
        Recommendation recommendation = recommend(loadout, answer, suggestion);
        if (!recommendation.signals.len || is_on_disk(loadout, recommendation.name))
            continue;
        if (!suggestion->needs || stack_evidence(&stack, suggestion->needs).len)
            PUSH(arena, answer->recommendations, recommendation);
    }
    result.suggest = answer;
    return result;
}

const Operation SUGGEST_OPERATION = {
    .name = "suggest",
    .purpose = TO_INSTALL,
    .summary = "Suggest public skills for this project's stack",
    .description = "Reads only the files at the project's root, and matches them against a short "
                   "list that is compiled in. Nothing leaves the machine.",
    .options = OPTIONS(JSON_OPTION, VERBOSE_OPTION, ROOT_OPTION),
    .examples = "loadout suggest",
    .error_code = EXIT_USAGE,
    .run = suggest_skills,
};
