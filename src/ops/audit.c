#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "ops/outside.h"

enum { MOST_DAYS = 36500 };

typedef struct {
    const Context *context;
    const Request *request;
    Result *result;
    Str root, harness;
    Moment since;
    size_t days;
} Auditor;

static bool refuse(const Auditor *a, Str message)
{
    return fail_with(a->result, EXIT_FAILED, message);
}

static bool check_harness(const Auditor *a)
{
    Arena *arena = a->context->arena;
    Strs ids = {0};
    for (const TraceReader *const *reader = TRACE_READERS; *reader; reader++)
        PUSH(arena, ids, str((*reader)->harness));
    ids = strs_unique(arena, ids);
    Str id = a->harness;
    return !id.len || strs_have(ids, id) ||
           refuse(a, fmt(arena, "audit reads the traces of {}, not of '{}'{}",
                         strs_sentence(arena, ids, ids.len), id, did_you_mean(arena, id, ids)));
}

static bool read_since(Auditor *a)
{
    Str when = a->request->since;
    Str days = when;
    if (str_eat_end(&days, "d") && str_all(days, DIGITS))
        a->since = a->context->now * SECOND - (Moment)MIN(str_to_count(days), MOST_DAYS) * DAY;
    else if (is_date(when))
        a->since = moment_parse(when);
    else if (when.len)
        return refuse(
            a,
            fmt(a->context->arena,
                "--since is a number of days such as 30d, or a date such as 2026-07-19, not '{}'",
                when));
    return true;
}

static bool asks_for_unused(const Request *request)
{
    return request->unused || request->unused_days.len;
}

static bool check_request(Auditor *a)
{
    const Request *r = a->request;
    a->harness = harness_find(r->harness) ? str(harness_find(r->harness)->id) : r->harness;
    a->days = str_to_count(r->unused_days);
    if (r->file.len && r->last)
        return refuse(a, S("choose one of --file and --last"));
    if (asks_for_unused(r) && (r->file.len || r->last || r->since.len || r->arguments.len))
        return refuse(a, S("--unused needs all the traces, so it takes no name, --file, --last or "
                           "--since; its period is --unused-days"));
    if (r->unused_days.len && (!str_all(r->unused_days, DIGITS) || !a->days))
        return refuse(a, fmt(a->context->arena, "--unused-days is a whole number from 1, not '{}'",
                             r->unused_days));
    return check_harness(a) && read_since(a) && find_root(a->context, r, a->result, &a->root);
}

static bool read_named_file(const Auditor *a, Traces *traces)
{
    Arena *arena = a->context->arena;
    Str typed = a->request->file;
    Str path = file_real_path(arena, ON_DISK, path_join(arena, a->context->cwd, typed));
    Error error = file_read_start(arena, ON_DISK, path, 1).error;
    Trace *trace = trace_at(a->context, a->root, a->harness, path);
    if (!failed(error) && !trace)
        return refuse(
            a,
            fmt(arena, "{} is in no agent's trace folder; say whose it is with --harness", typed));
    if (!failed(error)) {
        PUSH(arena, *traces, trace);
        read_traces(a->context, *traces, WITHOUT_CACHE);
        error = trace->error;
    }
    return !failed(error) || refuse(a, fmt(arena, "cannot read {}: {}", typed, error.cause));
}

static bool has_name(const Use *use, Str name)
{
    Str tool = name;
    Str server = str_cut(&tool, ':');
    if (str_eq(use->name, name) ||
        (str_eq(use->server, server) && str_eq(use->name, tool) && server.len))
        return true;
    // A plugin's server has colons of its own.
    return use->server.len && str_eq(str_take(name, use->server.len), use->server) &&
           str_at(name, use->server.len) == ':' &&
           str_eq(str_skip(name, use->server.len + 1), use->name);
}

// A database holds every session, so there the session stands for the file.
static Uses keep_last_trace(Arena *arena, Uses uses)
{
    Uses kept = {0};
    FOR_EACH (use, uses)
        if (use->trace == LAST(uses)->trace &&
            (!use->trace->reader->read_database || str_eq(use->session, LAST(uses)->session)))
            PUSH(arena, kept, use);
    return kept;
}

static Uses select_uses(const Auditor *a, Uses all, Audit *audit)
{
    Arena *arena = a->context->arena;
    Territory territory = {arena, audit->place};
    Uses chosen = {0};
    FOR_EACH (use, all) {
        if (use->standing != USE_COUNTS || use->time < a->since)
            continue;
        bool is_here = territory_has(&territory, use->trace, use->project);
        bool is_named = !audit->name.len || has_name(use, audit->name);
        audit->elsewhere += !is_here && is_named;
        if (is_here && is_named)
            PUSH(arena, chosen, use);
        else if (is_here)
            PUSH(arena, audit->near_names, use->name);
    }
    return a->request->last ? keep_last_trace(arena, chosen) : chosen;
}

static void find_unused(const Auditor *a, Uses uses, Audit *audit)
{
    Result *result = a->result;
    const Project *opened = result->loadout->project;
    if (!a->days && !require_sound_project(opened, result))
        return;
    add_project_warnings(a->context->arena, opened, result);
    add_tools(result->loadout, (ToolOptions){0}, &result->notices);
    Str project = result->loadout->git_root.len ? result->loadout->git_root : a->root;
    IdlenessQuery query = {MIN(a->days ? a->days : MAX(opened->settings.unused_days, 1), MOST_DAYS),
                           a->harness, a->request->global ? S("") : project};
    audit->idleness = find_idle(result->loadout, audit->traces, uses, query);
}

static Result audit(const Context *context, const Request *request)
{
    Result result = {.kind = asks_for_unused(request) ? RESULT_UNUSED : RESULT_AUDIT};
    Auditor a = {context, request, &result};
    Audit *found = &result.audit;
    if (!check_request(&a) || (request->file.len && !read_named_file(&a, &found->traces)))
        return result;
    if (!request->file.len) {
        found->traces = find_traces(context, a.root, a.harness);
        read_traces(context, found->traces, KEEPING_CACHE);
    }
    result.loadout =
        resolve(context,
                &(ResolveOptions){.project = project_open(context, (ProjectScope){.start = a.root}),
                                  .root = a.root,
                                  .count_bodies_over = SIZE_MAX});
    found->name = request->arguments.len ? request->arguments.at[0] : S("");
    found->place = request->global || request->file.len ? S("") : a.root;
    Uses uses = gather_uses(result.loadout, found->traces);
    if (result.kind == RESULT_UNUSED)
        find_unused(&a, uses, found);
    else
        found->ranking = rank_uses(context->arena, select_uses(&a, uses, found));
    return result;
}

const Operation AUDIT_OPERATION = {
    .name = "audit",
    .purpose = TO_UNDERSTAND,
    .summary = "Show what really gets used, and what to delete",
    .description =
        "Reads the session traces that Claude Code, Codex, Copilot, Gemini CLI, OpenCode and Pi "
        "already keep. With a NAME, or server:tool, it shows each use and what led to it. It "
        "writes only a private "
        "cache in your home folder.",
    .arguments = "[NAME]",
    .most_arguments = 1,
    .options =
        OPTIONS(OPTION("unused", unused, NULL,
                       "List what has no use, with its cost and how to turn it off"),
                OPTION("unused-days", unused_days, "N", "The period for --unused (default: 90)"),
                OPTION("since", since, "WHEN", "Only from then on: 30d, or 2026-07-19"),
                OPTION("last", last, NULL, "Only the session with the newest use"),
                OPTION("file", file, "PATH", "Only this trace, whatever its project"),
                OPTION("global", global, NULL, "Every project, not just this one"), JSON_OPTION,
                ROOT_OPTION, HARNESS_OPTION),
    .examples = "loadout audit --global --since 30d  # what you used this month\n"
                "loadout audit release-notes  # each use, with the prompt behind it\n"
                "loadout audit --unused  # what to delete, and the tokens it frees",
    .exit_codes = "0 done, also if nothing is found; 1 a bad --harness, --since or --file",
    .run = audit,
};
