#include "base/parallel.h"
#include "base/path.h"
#include "ops/outside.h"
#include "resolve/authored.h"

typedef struct {
    const Context *context;
    const Loadout *whole;
    Map nearest;        // The folder whose ledger applies, by folder
    Map ledgers;        // By folder
    Findings *findings; // For each part
    const Ledger **ledger_of;
} Linter;

static TargetType target_type(Str name)
{
    return str_is(name, "plugin")        ? TYPE_PLUGIN
           : str_is(name, "skill")       ? TYPE_SKILL
           : str_is(name, "mcp")         ? TYPE_MCP
           : str_is(name, "marketplace") ? TYPE_MARKETPLACE
                                         : TYPE_ANY;
}

static bool find_targets(const Context *context, const Request *request, Strs paths, Survey *survey,
                         Result *result)
{
    FOR_EACH (path, paths) {
        Error error = path.len ? survey_add(survey, path_join(context->arena, context->cwd, path),
                                            target_type(request->type), request->skip_unknown)
                               : (Error){.cause = S("it is empty")};
        if (failed(error) && !request->skip_unknown)
            return fail_with(result, EXIT_USAGE,
                             fmt(context->arena, "cannot lint '{}': {}", path, error.cause));
    }
    return true;
}

// Empty if there is none at or above `folder`.
static Str ledger_folder(Linter *linter, Str folder)
{
    const Context *context = linter->context;
    const Str *known = map_get(&linter->nearest, folder);
    if (known)
        return *known;
    bool is_top = folder.len <= 1 || str_eq(folder, context->system_root);
    Str found = has_ledger(context, folder) ? folder
                : is_top                    ? S("")
                                            : ledger_folder(linter, path_parent(folder));
    return *OBTAIN(context->arena, &linter->nearest, folder, Str) = found;
}

static Ledger *ledger_for(Linter *linter, const Target *target)
{
    const Context *context = linter->context;
    Str folder = ledger_folder(linter, target->folder);
    folder = folder.len ? folder : target->named_folder;
    Ledger *ledger = OBTAIN(context->arena, &linter->ledgers, folder, Ledger);
    if (ledger->settings.project.len)
        return ledger;
    *ledger = ledger_load(context, (LedgerScope){.root = folder, .is_exact = true});
    // A ledger further in must not hide the repository's decisions.
    Str top = find_git_root(context, folder);
    while (top.len && folder.len > top.len &&
           (folder = ledger_folder(linter, path_parent(folder))).len >= top.len)
        ledger_add_acks(context->arena, ledger, folder);
    return ledger;
}

static bool load_ledgers(Linter *linter, Targets targets, size_t *body_budget, Result *result)
{
    FOR_EACH (target, targets)
        ledger_for(linter, target);
    *body_budget = SIZE_MAX;
    FOR_EACH (entry, linter->ledgers.items) {
        Ledger *ledger = entry.value;
        result->ledger = result->ledger ? result->ledger : ledger;
        *body_budget = MIN(*body_budget, ledger->settings.body_tokens_warn);
        FOR_EACH (warning, ledger->warnings)
            PUSH(linter->context->arena, result->notices, warning);
        if (ledger->error.len)
            return fail_with(result, EXIT_FAILED, ledger->error);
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
    context.threads = linter->whole->parts.len > 2 * context.threads ? 1 : context.threads;
    Loadout part = *linter->whole->parts.at[index];
    part.context = &context;
    linter->findings[index] = run_checks(&part, &linter->ledger_of[index]->settings);
    FOR_EACH (finding, linter->findings[index])
        finding->agents = (AgentSet){0};
}

bool examine_targets(const Context *context, const Request *request, Strs paths, Result *result)
{
    Arena *arena = context->arena;
    Survey *survey = survey_new(context);
    Linter linter = {.context = context};
    size_t body_budget = 0;
    Deep deep = {0};
    if (!find_targets(context, request, paths, survey, result) ||
        !load_ledgers(&linter, survey_targets(survey), &body_budget, result) ||
        !prepare_deep(context, request, EXIT_USAGE, &deep, result))
        return false;
    const Loadout *whole = result->loadout = linter.whole = resolve_survey(survey, body_budget);
    linter.findings = NEW_ARRAY(arena, Findings, whole->parts.len);
    linter.ledger_of = NEW_ARRAY(arena, const Ledger *, whole->parts.len);
    FOR_EACH (part, whole->parts)
        linter.ledger_of[part_index] = ledger_for(&linter, part->target);
    if (request->mcp_connect || result->kind != RESULT_LINT)
        add_tools(request, linter.ledger_of, result);
    parallel_for(context, "checking", whole->parts.len, check_part, &linter);
    FOR_EACH (part, whole->parts)
        match_approvals(part, linter.ledger_of[part_index], linter.findings[part_index]);
    FOR_EACH (part, whole->parts)
        apply_ledger(part, linter.ledger_of[part_index], linter.findings[part_index],
                     &result->report);
    result->report.active = merge_by_fingerprint(arena, result->report.active);
    finish_report(&deep, result);
    return true;
}

static Result lint(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_LINT};
    Strs paths =
        request->arguments.len ? request->arguments : strs_split(context->arena, S("."), ' ');
    Severity failing = str_is(request->fail_on, "warn") ? SEVERITY_WARNING : SEVERITY_ERROR;
    if (examine_targets(context, request, paths, &result) &&
        worst_severity(result.report.active) >= failing)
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
