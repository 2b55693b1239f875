// `lint`: the checks of `scan` on what an author publishes. Each target is judged by the settings
// and acks of the project that it lies in.
#include "base/parallel.h"
#include "base/path.h"
#include "model/edit_overlay.h"
#include "ops/fix_bounds.h"
#include "ops/lint_queries.h"
#include "ops/pipeline.h"
#include "resolve/authored.h"

typedef struct Linted {
    Strs paths;
    Str type;
    bool skips_unknown, with_tools;
} Linted;

typedef struct {
    const Context *context;
    const Loadout *whole;
    Map projects;       // By root
    Findings *findings; // For each part
} Linter;

static TargetType target_type(Str name)
{
    static const char *const names[] = {
        [TYPE_PLUGIN] = "plugin",     [TYPE_SKILL] = "skill",
        [TYPE_MCP] = "mcp",           [TYPE_MARKETPLACE] = "marketplace",
        [TYPE_SUBAGENT] = "subagent", [TYPE_COMMAND] = "command",
        [TYPE_RULE] = "rule",         [TYPE_HOOKS] = "hooks",
        [TYPE_SETTINGS] = "settings"};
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

// A set-up's servers are targets of their own, and approving all that a project runs takes a
// `scan`.
static bool is_wanted(const Target *target, const Finding *finding)
{
    if (target->kind != TARGET_SET_UP)
        return true;
    if (finding->family == FAMILY_MCP || finding->approval.scope)
        return false;
    FOR_EACH (file, finding->files)
        if (target_takes(target, file))
            return true;
    return false;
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
    Findings findings = run_checks(&part, &part.project->settings);
    FOR_EACH (finding, findings) {
        finding->agents = (AgentSet){0};
        if (is_wanted(part.target, finding))
            PUSH(arena, linter->findings[index], finding);
    }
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
    FOR_EACH (part, whole->parts) {
        report_add(report, part, linter->findings[part_index]);
        bound_fixes(part, linter->findings[part_index]);
    }
    return report;
}

static bool check_queries(const Linter *linter, Strs paths, Report *report, Result *result)
{
    const Context *context = linter->context;
    Strs real_paths = {0};
    FOR_EACH (path, paths)
        PUSH(context->arena, real_paths,
             file_real_path(context->arena, context->overlay,
                            path_join(context->arena, context->cwd, path)));
    Map asked = {0};
    FOR_EACH (part, linter->whole->parts)
        if (map_add(context->arena, &asked, part->project->root) &&
            !add_query_findings(part, real_paths, report, result))
            return false;
    return true;
}

// Stored tools count for `lint` only under --mcp-connect, but `ack` and `show` must find them
// again.
static Report *lint_paths(const Context *context, const Request *request, Strs paths,
                          bool with_tools, Result *result)
{
    Survey *survey = survey_for_lint(context);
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
    if (!check_queries(&linter, paths, report, result))
        return NULL;
    report->active = merge_by_fingerprint(context->arena, report->active);
    number_findings(report->active);
    Linted *linted = NEW(context->arena, Linted);
    *linted = (Linted){.paths = paths,
                       .type = request->type,
                       .skips_unknown = request->skip_unknown,
                       .with_tools = with_tools};
    report->linted = linted;
    apply_model_verdicts(&deep, report);
    return report;
}

Report *examine_targets(const Context *context, const Request *request, Strs paths, Result *result)
{
    return lint_paths(context, request, paths, true, result);
}

Str lint_arguments(const Report *report)
{
    const Linted *linted = report->linted;
    Buf words = buf_new(report->loadout->context->arena);
    if (linted->type.len)
        PUT(&words, " --type {}", linted->type);
    if (linted->skips_unknown)
        PUT(&words, " --skip-unknown");
    FOR_EACH (path, linted->paths)
        if (linted->paths.len > 1 || !str_is(path, "."))
            PUT(&words, " {}{q}", str_starts(path, "-") ? "./" : "", path);
    return buf_str(&words);
}

static Str path_after(const Context *context, Str typed, Edits edits)
{
    Arena *arena = context->arena;
    Str path = path_join(arena, context->cwd, typed);
    Str real = file_real_path(arena, context->overlay, path);
    FOR_EACH (edit, edits)
        if (edit.kind == EDIT_MOVE && path_within(real, edit.path))
            path = real = path_join(arena, edit.target, path_below(real, edit.path));
    return path;
}

// An edit may leave nothing to lint at a path.
const Report *lint_edited(const Report *report, Edits edits)
{
    const Context *context = report->loadout->context;
    const Context *edited = context_with_edits(context, edits);
    Request request = {.type = report->linted->type, .skip_unknown = report->linted->skips_unknown};
    Strs paths = {0};
    FOR_EACH (path, report->linted->paths)
        PUSH(context->arena, paths, path_after(context, path, edits));
    bool with_tools = report->linted->with_tools;
    Report *after = lint_paths(edited, &request, paths, with_tools, &(Result){0});
    request.skip_unknown = true;
    if (!after)
        after = lint_paths(edited, &request, paths, with_tools, &(Result){0});
    return after ? after : report;
}

static bool check_fix_options(const Request *request, Result *result)
{
    if (!request->fix && (request->yes || request->dry_run))
        return fail_with(result, EXIT_USAGE, S("--yes and --dry-run go with --fix"));
    bool wants_report = request->output.len || request->fail_on.len ||
                        !str_in(request_format(request), "text json");
    if (request->fix && (wants_report || request->mcp_connect || request->deep))
        return fail_with(result, EXIT_USAGE,
                         S("--fix prints a change and no report, so it takes only --yes, "
                           "--dry-run, --json, --type and --skip-unknown"));
    return true;
}

static Result lint(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_REPORT};
    Strs paths = request->arguments;
    if (!paths.len)
        PUSH(context->arena, paths, S("."));
    Severity failing = str_is(request->fail_on, "warn") ? SEVERITY_WARNING : SEVERITY_ERROR;
    if (!check_fix_options(request, &result))
        return result;
    Report *report = lint_paths(context, request, paths, request->mcp_connect, &result);
    if (!report)
        return result;
    if (request->fix) {
        fix_findings(context, &(Request){.yes = request->yes, .dry_run = request->dry_run}, report,
                     &result);
        return result;
    }
    result.report = report;
    result.report->is_whole = request->all;
    if (worst_severity(result.report->active) >= failing)
        result.exit_code = EXIT_FAILED;
    return result;
}

const Operation LINT_OPERATION = {
    .name = "lint",
    .summary = "Check skills, plugins and agents' files before you publish them",
    .description =
        "A PATH is a skill, a plugin, a marketplace, an MCP config, a subagent, a command, a rule, "
        "an instruction file, hooks or settings; a file that is part of one; "
        "or a folder to search for them, less what git ignores. The default is the current folder.",
    .arguments = "[PATH...]",
    .most_arguments = ANY_NUMBER,
    .options = OPTIONS(
        OPTION("fail-on", fail_on, "error|warn",
               "The least finding that fails, by default an error"),
        OPTION("all", all, NULL, "Print every finding in full, notes too"),
        OPTION("type", type, "plugin|skill|mcp|marketplace|subagent|command|rule|hooks|settings",
               "What each PATH is, with no search below it"),
        OPTION("skip-unknown", skip_unknown, NULL,
               "Pass over a PATH that is none of those, as a commit hook must"),
        OPTION("fix", fix, NULL,
               "Apply the fixes that have one right answer, as 'loadout fix' does"),
        OPTION("yes", yes, NULL, "With --fix, do not ask"),
        OPTION("dry-run", dry_run, NULL, "With --fix, show the change and write nothing"),
        OUTSIDE_OPTIONS, OUTPUT_OPTIONS),
    .examples = "loadout lint  # everything in this repository\n"
                "loadout lint skills/pdf-tools --fail-on warn\n"
                "loadout lint --fix  # show the diff, and ask\n"
                "loadout lint --format sarif --output lint.sarif",
    .exit_codes = "0 no finding reaches --fail-on, 1 one does (with --fix: the change was not "
                  "made), 2 a PATH cannot be linted, or wrong usage",
    .run = lint,
};
