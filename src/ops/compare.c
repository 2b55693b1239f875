// `scan --base`: the same resolver and checks once more, with the revision laid over the work tree.
#include "base/revision.h"
#include "ops/compare_grants.h"
#include "ops/pipeline.h"

static const Loadout *resolve_with_tools(const Context *context, const ResolveOptions *options)
{
    const Loadout *loadout = resolve(context, options);
    add_tools(loadout, (ToolOptions){.for_checks = true}, &(Strs){0});
    return loadout;
}

static const Agent *agent_in(const Loadout *loadout, const Harness *harness)
{
    FOR_EACH (agent, loadout->agents)
        if (agent->harness == harness)
            return agent;
    return NULL;
}

// An agent that only the other side shows to be in use would still load something on this one.
// CI has trusted no folder, and its users will have.
static size_t bill_in(const Loadout *loadout, const Harness *harness)
{
    ResolveOptions alone = {.project = loadout->project,
                            .root = loadout->root,
                            .harness = harness,
                            .without_project = loadout->without_project,
                            .without_home = loadout->without_home,
                            .count_bodies_over = SIZE_MAX};
    const Agent *agent = agent_in(loadout, harness);
    if (!agent)
        agent = resolve_with_tools(loadout->context, &alone)->agents.at[0];
    return agent_bill(agent, true).total;
}

static void compare_bills(const Loadout *before, const Loadout *after, Comparison *base)
{
    Arena *arena = after->context->arena;
    Strs ids = harness_ids(arena);
    FOR_EACH (id, ids) {
        const Harness *harness = harness_find(id);
        if (!agent_in(before, harness) && !agent_in(after, harness))
            continue;
        Delta tokens = {.before = bill_in(before, harness), .after = bill_in(after, harness)};
        if (tokens.before || tokens.after)
            PUSH(arena, base->bills, (BillChange){.harness = harness, .tokens = tokens});
    }
}

static Findings only_new(const EarlierFindings *earlier, Findings findings)
{
    Findings kept = {0};
    FOR_EACH (finding, findings)
        if (!was_there_before(earlier, finding))
            PUSH(earlier->arena, kept, finding);
    return kept;
}

// A finding that an edit only gave a new fingerprint has not gone.
static size_t count_gone(Arena *arena, Findings before, const Report *now)
{
    Map present = {0};
    Findings lists[] = {now->active, now->acked};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (finding, lists[i]) {
            map_add(arena, &present, finding->fingerprint);
            FOR_EACH (file, finding->files)
                map_add(arena, &present, fmt(arena, "{} {}", finding->check->id, file));
        }
    size_t gone = 0;
    FOR_EACH (finding, before) {
        bool remains = !finding->files.len || finding->approval.scope ||
                       map_get(&present, finding->fingerprint);
        FOR_EACH (file, finding->files)
            remains = remains || map_get(&present, fmt(arena, "{} {}", finding->check->id, file));
        gone += !remains;
    }
    return gone;
}

static void compare_findings(const Loadout *before, Report *report)
{
    Arena *arena = before->context->arena;
    Report then = {0};
    report_add(&then, before, run_checks(before, &before->project->settings));
    report->base.gone_findings = count_gone(arena, then.active, report);
    // What was acked and is so no longer has to be judged again, so only active findings excuse.
    EarlierFindings active = earlier_findings(arena, then.active);
    EarlierFindings acked = earlier_findings(arena, then.acked);
    Findings fresh = only_new(&active, report->active);
    // compare_grants() speaks for approvals.
    FOR_EACH (finding, report->active)
        report->base.old_findings += !finding->approval.scope && was_there_before(&active, finding);
    report->active = fresh;
    report->acked = only_new(&acked, only_new(&active, report->acked));
    compare_grants(before, &then, report);
}

// Today's settings and acks judge both sides, but the revision has its own manifest and lockfile.
static const Loadout *resolve_revision(const Loadout *after, const Request *request,
                                       const Revision *revision)
{
    Arena *arena = after->context->arena;
    Context *context = NEW(arena, Context);
    *context = *after->context;
    context->overlay = revision_overlay(revision);
    Project *project = NEW(arena, Project);
    *project = *after->project;
    project_files_reread(arena, context->overlay, &project->local);
    ResolveOptions options = {.project = project,
                              .root = after->root,
                              .harness = harness_find(request->harness),
                              .without_home = after->without_home,
                              .count_bodies_over = project->settings.body_tokens_warn,
                              .for_checks = true,
                              .for_comparing = true};
    return resolve_with_tools(context, &options);
}

Error compare_with_base(const Request *request, Report *report, Strs *notices)
{
    const Loadout *after = report->loadout;
    Arena *arena = after->context->arena;
    if (request->global)
        return (Error){.cause = S("--global leaves out the project")};
    if (!after->git_root.len)
        return (Error){.cause = S("this is not a git repository")};
    Error error = {0};
    Revision *revision = revision_open(after->context, after->git_root, request->base, &error);
    if (!revision)
        return error;
    const Loadout *before = resolve_revision(after, request, revision);
    report->base = (Comparison){.name = request->base,
                                .commit = revision_commit(revision),
                                .changes = find_changes(before, after)};
    compare_bills(before, after, &report->base);
    compare_findings(before, report);
    Strs gaps = revision_gaps(revision);
    FOR_EACH (gap, gaps)
        PUSH(arena, *notices,
             fmt(arena,
                 "the submodule {} lacks its old commit, so all that it holds counts as added",
                 shown(after, gap)));
    return revision_close(revision);
}
