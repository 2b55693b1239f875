// The steps from a request to a report.
#include "ops/pipeline.h"

#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "ops/items.h"
#include "resolve/published.h"

bool fail_with(Result *result, int exit_code, Str error)
{
    result->exit_code = exit_code;
    result->error = error;
    return false;
}

void result_add_line(Arena *arena, Result *result, Str line)
{
    if (!result->lines)
        result->lines = NEW(arena, Strs);
    PUSH(arena, *(Strs *)result->lines, line);
}

bool find_root(const Context *context, const Request *request, Result *result, Str *root)
{
    *root = file_real_path(context->arena, context->overlay,
                           request->root.len ? request->root : S("."));
    if (file_kind(context->overlay, *root) != FILE_FOLDER || !path_is_absolute(*root))
        return fail_with(result, EXIT_FAILED,
                         fmt(context->arena, "'{}' is not a directory", *root));
    if (request->global && request->no_home)
        return fail_with(result, EXIT_USAGE,
                         S("--global and --no-home together leave nothing to look at"));
    return true;
}

bool find_harness(Arena *arena, Str id, Result *result, const Harness **harness)
{
    *harness = harness_find(id);
    if (*harness || !id.len)
        return true;
    Strs ids = harness_ids(arena);
    Str hint = did_you_mean(arena, id, ids);
    return fail_with(result, EXIT_FAILED,
                     fmt(arena, "unknown harness '{}'{} Valid ids: {}", id,
                         hint.len ? hint : S("."), strs_join(arena, ids, ", ")));
}

static bool found_nothing(const Loadout *loadout)
{
    FOR_EACH (agent, loadout->agents)
        if (agent_items(loadout->context->arena, agent).len || agent->plugins.len ||
            agent->faults.len)
            return false;
    return !loadout->problems.len && !loadout->shared.len;
}

static Str home_fault(const Context *context)
{
    Arena *arena = context->arena;
    if (!context->home.len)
        return S("HOME is not set");
    if (file_exists(ON_DISK, fmt(arena, "{}/.", context->home)))
        return S("");
    Error error = system_error(arena);
    return fmt(arena, "{}: {}", context->home, error.cause);
}

// `scan`, `list`, `why` and `context` say so themselves, at their top.
static void note_start_faults(const Loadout *loadout, Result *result)
{
    Arena *arena = loadout->context->arena;
    if (result->kind != RESULT_EXPLAIN && result->kind != RESULT_INSIGHTS)
        return;
    Strs sentences = describe_start_faults(arena, loadout);
    FOR_EACH (sentence, sentences)
        PUSH(arena, result->notices, sentence);
}

static void add_notices(const Loadout *loadout, const ResolveOptions *options, Result *result)
{
    Arena *arena = loadout->context->arena;
    if (options->harness && !loadout->agents.at[0]->detected && !options->published)
        PUSH(arena, result->notices,
             fmt(arena, "{} was not detected here; this is what it would load",
                 options->harness->name));
    Strs places = {0};
    if (!loadout->without_project)
        PUSH(arena, places, loadout->root);
    Str fault = loadout->without_home ? S("") : home_fault(loadout->context);
    if (fault.len)
        PUSH(arena, result->notices, fmt(arena, "nothing in the home folder was read: {}", fault));
    else if (!loadout->without_home)
        PUSH(arena, places, loadout->context->home);
    if (places.len && found_nothing(loadout))
        PUSH(arena, result->notices,
             fmt(arena, "found no skills, servers, instructions or settings; looked in {}",
                 strs_sentence(arena, places, 2)));
}

void add_project_warnings(Arena *arena, const Project *project, Result *result)
{
    FOR_EACH (warning, project->warnings)
        PUSH(arena, result->notices, warning);
    FOR_EACH (item, project->settings.severities.items) {
        const SeverityOverride *entry = item.value;
        if (!check_find(arena, item.key))
            PUSH(arena, result->notices,
                 fmt(arena, "{}: line {}: unknown check '{}' in [checks]{}", entry->file,
                     entry->line, item.key, did_you_mean(arena, item.key, check_ids(arena))));
    }
    const Ledger *ledger = &project_own_files(project)->ledger;
    if (failed(ledger->manifest_error) && !project->error.len)
        PUSH(arena, result->notices,
             fmt(arena, "{}: {}", ledger->file, error_text(arena, ledger->manifest_error)));
}

bool require_sound_project(const Project *project, Result *result)
{
    if (project->error.len)
        return fail_with(result, EXIT_FAILED, project->error);
    return true;
}

Project *open_project(const Context *context, const Request *request, Result *result)
{
    ProjectScope scope = {.typed_root = request->root,
                          .without_project = request->global,
                          .without_home = request->no_home || request->alone};
    if (!find_root(context, request, result, &scope.start))
        return NULL;
    Project *project = project_open(context, scope);
    add_project_warnings(context->arena, project, result);
    return project;
}

Project *open_project_leniently(const Context *context, const Request *request, Result *result)
{
    Project *project = open_project(context, request, result);
    if (project && project->error.len)
        PUSH(context->arena, result->notices,
             fmt(context->arena, "the ledger's settings were not applied: {}", project->error));
    return project;
}

ResolveOptions options_in_scope(const Project *project, const Request *request)
{
    return (ResolveOptions){.project = project,
                            .root = project->start,
                            .without_project = request->global,
                            .without_home = request->no_home,
                            .count_bodies_over = SIZE_MAX};
}

bool take_as_installed(const Context *context, const Request *request, ResolveOptions *options,
                       Result *result)
{
    Arena *arena = context->arena;
    if (request->alone && (!request->with.len || request->global))
        return fail_with(result, EXIT_USAGE, S("--alone goes with --with, and not with --global"));
    if (!request->with.len)
        return true;
    Published *published = NEW(arena, Published);
    FOR_EACH (path, request->with) {
        Error error = published_add(context, published, path_join(arena, context->cwd, path));
        if (failed(error))
            return fail_with(result, EXIT_USAGE,
                             fmt(arena, "cannot take '{}' as installed: {}", path, error.cause));
    }
    if (published->absences.len > 1)
        PUSH(arena, result->notices,
             fmt(arena, "{}; so it is with {n} more", published->absences.at[0],
                 published->absences.len - 1));
    else if (published->absences.len)
        PUSH(arena, result->notices, published->absences.at[0]);
    options->published = published;
    options->without_project |= request->alone;
    options->without_home |= request->alone;
    options->as_trusted |= request->alone;
    return true;
}

Str hint_at_with(const Context *context, const Request *request)
{
    FOR_EACH_FIELD (sign, S("skills SKILL.md .claude-plugin plugin.json gemini-extension.json"),
                    ' ')
        if (!request->with.len &&
            file_exists(context->overlay, path_join(context->arena, context->cwd, sign)))
            return S("what this folder publishes is not installed; add '--with .' to take it as if "
                     "it were");
    return S("");
}

const Loadout *load_loadout(const Context *context, const Request *request, ResolveOptions options,
                            Result *result)
{
    if (!options.project)
        options.project = open_project_leniently(context, request, result);
    if (!options.project)
        return NULL;
    if (!find_harness(context->arena, request->harness, result, &options.harness))
        return NULL;
    options.root = options.project->start;
    options.without_project = request->global;
    options.without_home = request->no_home;
    if (!take_as_installed(context, request, &options, result))
        return NULL;
    const Loadout *loadout = resolve(context, &options);
    note_start_faults(loadout, result);
    add_notices(loadout, &options, result);
    ToolOptions tools = {.connects = request->mcp_connect, .for_checks = options.for_checks};
    add_tools(loadout, tools, &result->notices);
    return loadout;
}

Findings run_named_checks(const Loadout *loadout, const ProjectSettings *settings, const char *ids)
{
    Arena *arena = loadout->context->arena;
    Checks checks = {0};
    FOR_EACH_FIELD (id, str(ids), ' ')
        PUSH(arena, checks, check_find(arena, id));
    return run_chosen_checks(loadout, settings, checks);
}

Report *examine(const Context *context, const Request *request, Result *result)
{
    const Project *project = open_project(context, request, result);
    Deep deep = {0};
    if (!project || !require_sound_project(project, result) ||
        !prepare_deep(context, request, project, EXIT_FAILED, &deep, result))
        return NULL;
    ResolveOptions options = {.project = project,
                              .count_bodies_over = project->settings.body_tokens_warn,
                              .focus = request->focus,
                              .for_checks = true,
                              .for_comparing = request->base.len > 0,
                              .for_listing = request->detailed};
    const Loadout *loadout = load_loadout(context, request, options, result);
    if (!loadout)
        return NULL;
    Report *report = report_findings(loadout, run_checks(loadout, &project->settings));
    report->is_partial = request->harness.len > 0;
    apply_model_verdicts(&deep, report);
    return report;
}
