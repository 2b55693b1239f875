// `lint`: the checks of `scan` on what an author publishes. Each target is judged by the settings
// and acks of the project that it lies in.
#include "base/parallel.h"
#include "base/path.h"
#include "ops/pipeline.h"
#include "resolve/authored.h"

typedef struct {
    const Context *context;
    const Loadout *whole;
    Map projects;       // By root
    Findings *findings; // For each part
} Linter;

static TargetType target_type(Str name)
{
    static const char *const names[] = {[TYPE_PLUGIN] = "plugin",
                                        [TYPE_SKILL] = "skill",
                                        [TYPE_MCP] = "mcp",
                                        [TYPE_MARKETPLACE] = "marketplace"};
    for (TargetType type = 0; type < COUNT_OF(names); type++)
        if (names[type] && str_is(name, names[type]))
            return type;
    return TYPE_ANY;
}

static bool find_targets(const Context *context, const Request *request, Strs paths, Survey *survey,
                         Result *result)
{
    FOR_EACH (path, paths) {
        Error error = {.cause = S("it is empty")};
        if (path.len)
            error = survey_add(survey, path_join(context->arena, context->cwd, path),
                               target_type(request->type), request->skip_unknown);
        if (failed(error) && !request->skip_unknown)
            return fail_with(result, EXIT_USAGE,
                             fmt(context->arena, "cannot lint '{}': {}", path, error.cause));
    }
    return true;
}

// Returns the projects by their targets' paths.
static Map open_projects(Linter *linter, Targets targets)
{
    const Context *context = linter->context;
    Map by_target = {0};
    FOR_EACH (target, targets) {
        ProjectScope scope = {.start = target->folder, .named = target->named_folder};
        void **project =
            map_slot(context->arena, &linter->projects, project_find_root(context, scope));
        if (!*project)
            *project = project_open(context, scope);
        *map_slot(context->arena, &by_target, target->path) = *project;
    }
    return by_target;
}

static bool check_projects(const Linter *linter, size_t *body_budget, Result *result)
{
    *body_budget = SIZE_MAX;
    FOR_EACH (entry, linter->projects.items) {
        const Project *project = entry.value;
        *body_budget = MIN(*body_budget, project->settings.body_tokens_warn);
        add_project_warnings(linter->context->arena, project, result);
        if (!require_sound_project(project, result))
            return false;
    }
    return true;
}

// Many parts are checked side by side, and a few each on every core.
static void check_part(Arena *arena, void *shared, size_t index)
{
    const Linter *linter = shared;
    Context context = *linter->context;
    context.arena = arena;
    context.progress = (Progress){0};
    if (linter->whole->parts.len > 2 * context.threads)
        context.threads = 1;
    Loadout part = *linter->whole->parts.at[index];
    part.context = &context;
    linter->findings[index] = run_checks(&part, &part.project->settings);
    FOR_EACH (finding, linter->findings[index])
        finding->agents = (AgentSet){0};
}

static Report *check_parts(Linter *linter)
{
    Arena *arena = linter->context->arena;
    const Loadout *whole = linter->whole;
    linter->findings = NEW_ARRAY(arena, Findings, whole->parts.len);
    parallel_for(linter->context, "checking", whole->parts.len, check_part, linter);
    Report *report = NEW(arena, Report);
    report->loadout = whole;
    FOR_EACH (part, whole->parts)
        report_match_approvals(part, linter->findings[part_index]);
    FOR_EACH (part, whole->parts)
        report_add(report, part, linter->findings[part_index]);
    report->active = merge_by_fingerprint(arena, report->active);
    number_findings(report->active);
    return report;
}

// Stored tools count for `lint` only under --mcp-connect, but `ack` and `show` must find them
// again.
static Report *lint_paths(const Context *context, const Request *request, Strs paths,
                          bool with_tools, Result *result)
{
    Survey *survey = survey_new(context);
    if (!find_targets(context, request, paths, survey, result))
        return NULL;
    Linter linter = {.context = context};
    Map by_target = open_projects(&linter, survey_targets(survey));
    const Project *first = by_target.items.len ? by_target.items.at[0].value : NULL;
    size_t body_budget = 0;
    Deep deep = {0};
    if (!check_projects(&linter, &body_budget, result) ||
        !prepare_deep(context, request, first, EXIT_USAGE, &deep, result))
        return NULL;
    survey_set_projects(survey, by_target);
    Loadout *whole = (Loadout *)resolve_survey(survey, body_budget);
    whole->project = first;
    linter.whole = whole;
    if (with_tools)
        add_tools(whole, (ToolOptions){.connects = request->mcp_connect, .for_checks = true},
                  &result->notices);
    Report *report = check_parts(&linter);
    apply_model_verdicts(&deep, report);
    return report;
}

Report *examine_targets(const Context *context, const Request *request, Strs paths, Result *result)
{
    return lint_paths(context, request, paths, true, result);
}

static Result lint(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_REPORT};
    Strs paths = request->arguments;
    if (!paths.len)
        PUSH(context->arena, paths, S("."));
    Severity failing = str_is(request->fail_on, "warn") ? SEVERITY_WARNING : SEVERITY_ERROR;
    result.report = lint_paths(context, request, paths, request->mcp_connect, &result);
    if (!result.report)
        return result;
    result.report->is_whole = request->all;
    if (worst_severity(result.report->active) >= failing)
        result.exit_code = EXIT_FAILED;
    return result;
}

const Operation LINT_OPERATION = {
    .name = "lint",
    .summary = "Check skills, plugins and MCP configs before you publish them",
    .description =
        "A PATH is a skill, a plugin, a marketplace or an MCP config, a file that is part of one, "
        "or a folder to search for them. The default is the current folder.",
    .arguments = "[PATH...]",
    .most_arguments = ANY_NUMBER,
    .options = OPTIONS(OPTION("fail-on", fail_on, "error|warn",
                              "The least finding that fails, by default an error"),
                       OPTION("all", all, NULL, "Print every finding in full, notes too"),
                       OPTION("type", type, "plugin|skill|mcp|marketplace",
                              "What each PATH is, with no search below it"),
                       OPTION("skip-unknown", skip_unknown, NULL,
                              "Pass over a PATH that is none of those, as a commit hook must"),
                       OUTSIDE_OPTIONS, OUTPUT_OPTIONS),
    .examples = "loadout lint  # everything in this repository\n"
                "loadout lint skills/pdf-tools --fail-on warn\n"
                "loadout lint --format sarif --output lint.sarif",
    .exit_codes =
        "0 no finding reaches --fail-on, 1 one does, 2 a PATH cannot be linted, or wrong usage",
    .run = lint,
};
