// `audit`: reads the agents' traces, and ranks what was used or lists what was not.
#include "ops/audit.h"

#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "ops/pipeline.h"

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
    if (!id.len || strs_have(ids, id))
        return true;
    return refuse(a, fmt(arena, "audit reads the traces of {}, not of '{}'{}",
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
    const Harness *harness = harness_find(r->harness);
    a->harness = harness ? str(harness->id) : r->harness;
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
    if (failed(error))
        return refuse(a, fmt(arena, "cannot read {}: {}", typed, error.cause));
    return true;
}

static bool has_name(const Use *use, Str name)
{
    if (str_eq(use->name, name) || str_eq(use->plugin, name))
        return true;
    // "server:tool", where a plugin's server has colons of its own.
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

static Uses select_uses(const Auditor *a, Uses all, AuditResult *audit)
{
    Arena *arena = a->context->arena;
    ProjectFilter filter = {.arena = arena, .folder = audit->project};
    Uses chosen = {0};
    FOR_EACH (use, all) {
        if (use->status != USE_COUNTS || use->time < a->since)
            continue;
        bool is_here = project_filter_accepts(&filter, use->trace, use->project);
        bool is_named = !audit->name.len || has_name(use, audit->name);
        audit->elsewhere += !is_here && is_named;
        if (is_here && is_named)
            PUSH(arena, chosen, use);
        else if (is_here)
            PUSH(arena, audit->near_names, use->name);
    }
    return a->request->last ? keep_last_trace(arena, chosen) : chosen;
}

static bool report_unused(const Auditor *a, Uses uses, AuditResult *audit)
{
    const Loadout *loadout = audit->loadout;
    if (!a->days && !require_sound_project(loadout->project, a->result))
        return false;
    add_project_warnings(a->context->arena, loadout->project, a->result);
    add_tools(loadout, (ToolOptions){0}, &a->result->notices);
    size_t days = a->days ? a->days : MAX(loadout->project->settings.unused_days, 1);
    UnusedQuery query = {.days = MIN(days, MOST_DAYS), .harness = a->harness};
    if (!a->request->global)
        query.project = loadout->git_root.len ? loadout->git_root : a->root;
    audit->unused = find_unused(loadout, audit->traces, uses, query);
    return true;
}

static bool read_requested_traces(const Auditor *a, Traces *traces)
{
    if (a->request->file.len)
        return read_named_file(a, traces);
    *traces = find_traces(a->context, a->root, a->harness);
    read_traces(a->context, *traces, KEEPING_CACHE);
    return true;
}

static void rank(Arena *arena, Uses uses, AuditResult *audit)
{
    Uses of_subagents = {0};
    Uses others = {0};
    FOR_EACH (use, uses) {
        if (use->is_subagent)
            PUSH(arena, of_subagents, use);
        else
            PUSH(arena, others, use);
    }
    audit->ranking = rank_uses(arena, others);
    audit->subagents = rank_uses(arena, of_subagents);
    audit->plugins = rank_plugins(arena, uses);
}

AuditResult *audit_traces(const Context *context, const Request *request, Result *result)
{
    Auditor a = {.context = context, .request = request, .result = result};
    AuditResult *found = NEW(context->arena, AuditResult);
    if (!check_request(&a) || !read_requested_traces(&a, &found->traces))
        return NULL;
    ResolveOptions options = {
        .project = project_open(context, (ProjectScope){.start = a.root}),
        .root = a.root,
        .count_bodies_over = SIZE_MAX,
    };
    found->loadout = resolve(context, &options);
    if (request->arguments.len)
        found->name = request->arguments.at[0];
    if (!request->global && !request->file.len)
        found->project = a.root;
    Uses uses = gather_uses(found->loadout, found->traces);
    if (asks_for_unused(request))
        return report_unused(&a, uses, found) ? found : NULL;
    rank(context->arena, select_uses(&a, uses, found), found);
    return found;
}

// Skillporter's `audit PATH` shows what loadout calls the log.
static bool names_a_folder(const Request *request)
{
    Str name = request->arguments.len ? request->arguments.at[0] : S("");
    return str_in(name, ". ..") || str_has(name, "/");
}

static Result audit(const Context *context, const Request *request)
{
    Result result = {.kind = asks_for_unused(request) ? RESULT_UNUSED : RESULT_AUDIT};
    AuditResult *found = audit_traces(context, request, &result);
    if (found && result.kind == RESULT_UNUSED)
        add_unused_fixes(found);
    if (found && names_a_folder(request))
        PUSH(
            context->arena, result.notices,
            S("audit takes the name of a skill or a tool; for a folder's uses pass --root, and for "
              "what was installed or removed there, run 'loadout log'"));
    result.usage = found;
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
                "loadout audit --unused  # what to turn off, and the tokens that frees",
    .exit_codes = "0 done, also if nothing is found; 1 a bad --harness, --since or --file",
    .run = audit,
};
