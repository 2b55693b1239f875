#include "ops/pipeline.h"

#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "ops/outside.h"
#include "state/baseline.h"
#include "state/coverage.h"
#include "state/snapshots.h"

enum { SHORT_ID = 4 };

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

// A pattern that matches a folder covers everything in it.
static bool is_ignored_path(const Loadout *loadout, const Ledger *ledger, Str file)
{
    Arena *arena = loadout->context->arena;
    Str path = path_in_project(loadout, file) ? path_relative(arena, file, ledger->settings.project)
                                              : display_path(loadout, file);
    FOR_EACH (pattern, ledger->ignore) {
        str_eat(&pattern, "./");
        str_eat_end(&pattern, "/");
        Str covering = fmt(arena, "{}{}/**", str_has(pattern, "/") ? "" : "**/", pattern);
        if (pattern.len && (path_matches(covering, path) || path_matches(covering, file)))
            return true;
    }
    return false;
}

static bool is_ignored(const Loadout *loadout, const Ledger *ledger, const Finding *finding)
{
    FOR_EACH (file, finding->files)
        if (!is_ignored_path(loadout, ledger, file))
            return false;
    return finding->files.len > 0;
}

void match_approvals(const Loadout *loadout, const Ledger *ledger, Findings findings)
{
    Map current = {0};
    FOR_EACH (finding, findings)
        if (finding->approval.path.len)
            map_add(loadout->context->arena, &current, finding->fingerprint);
    for (size_t i = 0; current.items.len && i < ledger->acks.len; i++)
        ledger->acks.at[i].has_match |= map_get(&current, ledger->acks.at[i].fingerprint) != NULL;
}

void apply_ledger(const Loadout *loadout, const Ledger *ledger, Findings findings, Report *report)
{
    Arena *arena = loadout->context->arena;
    Coverage coverage = coverage_new(loadout, ledger);
    FOR_EACH (finding, findings) {
        finding->ledger = ledger;
        if (finding->approval.path.len)
            (finding->approval.snapshot ? compare_with_approved_tools
                                        : compare_with_baseline)(loadout, finding);
        const Severity *severity = map_get(&ledger->severities, str(finding->check->id));
        finding->severity = severity ? *severity : finding->severity;
        if (is_covered(&coverage, finding))
            PUSH(arena, report->acked, finding);
        else if (finding->severity == SEVERITY_OFF)
            PUSH(arena, report->switched_off, finding);
        else if (ledger->ignore.len && is_ignored(loadout, ledger, finding))
            PUSH(arena, report->ignored, finding);
        else
            PUSH(arena, report->active, finding);
    }
}

static Str digits(const Finding *finding)
{
    return str_skip(finding->fingerprint, strlen("sha256:"));
}

static int by_fingerprint(const void *a, const void *b)
{
    return str_cmp(digits(*(Finding *const *)a), digits(*(Finding *const *)b));
}

static size_t shared_digits(const Finding *a, const Finding *b)
{
    size_t count = 0;
    while (count < digits(a).len && str_at(digits(a), count) == str_at(digits(b), count))
        count++;
    return count;
}

void number_findings(Findings findings)
{
    SORT(findings, by_fingerprint);
    FOR_EACH (finding, findings) {
        size_t before = finding_index ? shared_digits(finding, findings.at[finding_index - 1]) : 0;
        size_t after = finding_index + 1 < findings.len
                           ? shared_digits(finding, findings.at[finding_index + 1])
                           : 0;
        finding->id = str_take(digits(finding), MAX(SHORT_ID, MAX(before, after) + 1));
    }
    sort_for_report(findings);
}

static int in_report_order(const void *left, const void *right)
{
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    int order = ORDER(b->severity, a->severity);
    order = order ? order : ORDER(b->is_new, a->is_new);
    order = order ? order : ORDER(finding_is_system(a), finding_is_system(b));
    order = order ? order : strcmp(a->check->id, b->check->id);
    return order ? order : str_cmp(a->message, b->message);
}

void sort_for_report(Findings findings)
{
    SORT(findings, in_report_order);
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

void mark_new(Result *result)
{
    result->seen = seen_load(result->loadout);
    FOR_EACH (finding, result->report.active)
        finding->is_new =
            result->seen.file.len && !map_get(&result->seen.dates, finding->fingerprint);
    sort_for_report(result->report.active);
}

void remember_shown(const Result *result, size_t shown)
{
    const Context *context = result->loadout->context;
    Findings current = {0};
    FOR_EACH (finding, result->report.active)
        if (finding_index < shown || !finding->is_new)
            PUSH(context->arena, current, finding);
    FOR_EACH (finding, result->report.acked)
        PUSH(context->arena, current, finding);
    if (!result->is_partial)
        seen_save(context, &result->seen, current);
}

bool is_finding_id(Str ref)
{
    return str_all(ref, DIGITS "abcdef") && ref.len >= SHORT_ID && ref.len <= 64;
}

bool select_findings(Arena *arena, Findings among, Str ref, Findings *selected, Result *result)
{
    const Check *check = check_find(arena, ref);
    if (!check && !is_finding_id(ref))
        return fail_with(
            result, EXIT_FAILED,
            fmt(arena, "'{}' is neither a check id nor 4 to 64 hex digits of a finding's id{}", ref,
                did_you_mean(arena, ref, check_ids(arena))));
    Strs ids = {0};
    FOR_EACH (finding, among) {
        if (check ? finding->check != check : !str_eq(str_take(digits(finding), ref.len), ref))
            continue;
        PUSH(arena, ids, finding->id);
        if (!finding->is_selected)
            PUSH(arena, *selected, finding);
        finding->is_selected = true;
    }
    if (!ids.len)
        return fail_with(result, EXIT_FAILED, fmt(arena, "no active finding matches '{}'", ref));
    if (!check && ids.len > 1)
        return fail_with(
            result, EXIT_FAILED,
            fmt(arena, "'{}' is ambiguous: it matches {}", ref, strs_sentence(arena, ids, 5)));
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
