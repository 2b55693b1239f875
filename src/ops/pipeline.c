#include "ops/pipeline.h"

#include "base/file.h"
#include "base/nearest.h"
#include "ops/outside.h"

bool fail_with(Result *result, int exit_code, Str error)
{
    result->exit_code = exit_code;
    result->error = error;
    return false;
}

bool find_root(const Context *context, const Request *request, Result *result, Str *root)
{
    *root = file_real_path(context->arena, context->overlay,
                           request->root.len ? request->root : S("."));
    if (file_kind(context->overlay, *root) != FILE_FOLDER || !str_starts(*root, "/"))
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
        if (agent_items(loadout->context->arena, agent).len)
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

static void add_notices(Arena *arena, const ResolveOptions *options, Result *result)
{
    const Loadout *loadout = result->loadout;
    if (options->harness && !loadout->agents.at[0]->detected)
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
             fmt(arena, "found no skills, MCP servers or instruction files; looked in {}",
                 strs_sentence(arena, places, 2)));
}

bool load_loadout(const Context *context, const Request *request, ResolveOptions options,
                  Result *result)
{
    if (!find_root(context, request, result, &options.root) ||
        !find_harness(context->arena, request->harness, result, &options.harness))
        return false;
    if (!result->ledger) {
        // Only settings and the caches' places matter here, so a ledger that does not parse is no
        // obstacle.
        result->ledger = NEW(context->arena, Ledger);
        *result->ledger =
            ledger_load(context, (LedgerScope){options.root, request->global, request->no_home});
    }
    options.harness_settings = result->ledger->harnesses;
    options.without_project = request->global;
    options.without_home = request->no_home;
    result->is_partial = options.harness != NULL;
    result->loadout = resolve(context, &options);
    add_notices(context->arena, &options, result);
    return true;
}

bool examine(const Context *context, const Request *request, Result *result)
{
    Ledger *ledger = result->ledger = NEW(context->arena, Ledger);
    LedgerScope scope = {.without_project = request->global, .without_home = request->no_home};
    if (!find_root(context, request, result, &scope.root))
        return false;
    *ledger = ledger_load(context, scope);
    ledger->settings.typed_root = request->root;
    result->notices = ledger->warnings;
    if (ledger->error.len)
        return fail_with(result, EXIT_FAILED, ledger->error);

    ResolveOptions options = {.count_bodies_over = ledger->settings.body_tokens_warn,
                              .for_checks = true,
                              .for_comparing = request->base.len > 0,
                              .for_listing = request->detailed};
    Deep deep = {0};
    if (!prepare_deep(context, request, EXIT_FAILED, &deep, result) ||
        !load_loadout(context, request, options, result))
        return false;
    add_tools(request, (const Ledger *[]){ledger}, result);
    Findings findings = run_checks(result->loadout, &ledger->settings);
    match_approvals(result->loadout, ledger, findings);
    apply_ledger(result->loadout, ledger, findings, &result->report);
    finish_report(&deep, result);
    return true;
}

Severity worst_severity(Findings findings)
{
    Severity worst = SEVERITY_OFF;
    FOR_EACH (finding, findings)
        worst = MAX(worst, finding->severity);
    return worst;
}

bool examine_requested(const Context *context, const Request *request, Result *result)
{
    Str target = request->lint;
    if (!target.len)
        return examine(context, request, result);
    return examine_targets(context, request, (Strs){&target, 1, 1}, result) ||
           fail_with(result, EXIT_FAILED, result->error);
}
