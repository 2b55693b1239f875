// `scan --base`: the same resolver and checks once more, with the revision laid over the work tree.
#include "base/revision.h"
#include "ops/outside.h"

static const Loadout *resolve_with_tools(const Context *context, const ResolveOptions *options,
                                         const Ledger *ledger)
{
    Result side = {.loadout = resolve(context, options)};
    add_tools(&(Request){0}, &ledger, &side);
    return side.loadout;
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
static size_t bill_in(const Loadout *loadout, const Ledger *ledger, const Harness *harness)
{
    ResolveOptions alone = {loadout->root,         harness,  loadout->without_project,
                            loadout->without_home, SIZE_MAX, .harness_settings = ledger->harnesses};
    const Agent *agent = agent_in(loadout, harness);
    return agent_bill(agent ? agent
                            : resolve_with_tools(loadout->context, &alone, ledger)->agents.at[0],
                      true)
        .total;
}

static void compare_bills(const Loadout *before, const Loadout *after, const Ledger *ledger,
                          Comparison *base)
{
    Arena *arena = after->context->arena;
    Strs ids = harness_ids(arena);
    FOR_EACH (id, ids) {
        const Harness *harness = harness_find(id);
        if (!agent_in(before, harness) && !agent_in(after, harness))
            continue;
        Delta tokens = {bill_in(before, ledger, harness), bill_in(after, ledger, harness)};
        if (tokens.before || tokens.after)
            PUSH(arena, base->bills, (BillChange){harness, tokens});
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
static size_t count_gone(Arena *arena, Findings before, Report now)
{
    Map present = {0};
    Findings lists[] = {now.active, now.acked};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (finding, lists[i]) {
            map_add(arena, &present, finding->fingerprint);
            FOR_EACH (file, finding->files)
                map_add(arena, &present, fmt(arena, "{} {}", finding->check->id, file));
        }
    size_t gone = 0;
    FOR_EACH (finding, before) {
        bool remains = !finding->files.len || map_get(&present, finding->fingerprint);
        FOR_EACH (file, finding->files)
            remains = remains || map_get(&present, fmt(arena, "{} {}", finding->check->id, file));
        gone += !remains;
    }
    return gone;
}

static void compare_findings(const Loadout *before, Result *result)
{
    Arena *arena = before->context->arena;
    Report *report = &result->report;
    Report then = {0};
    apply_ledger(before, result->ledger, run_checks(before, &result->ledger->settings), &then);
    result->base.gone_findings = count_gone(arena, then.active, *report);
    // What was acked and is so no longer has to be judged again, so only active findings excuse.
    EarlierFindings active = earlier_findings(arena, then.active);
    EarlierFindings acked = earlier_findings(arena, then.acked);
    Findings fresh = only_new(&active, report->active);
    result->base.old_findings = report->active.len - fresh.len;
    report->active = fresh;
    report->acked = only_new(&acked, only_new(&active, report->acked));
}

bool compare_with_base(const Context *context, const Request *request, Result *result)
{
    const Loadout *after = result->loadout;
    Error error = {.cause = request->global        ? S("--global leaves out the project")
                            : !after->git_root.len ? S("this is not a git repository")
                                                   : S("")};
    Revision *revision =
        failed(error) ? NULL : revision_open(context, after->git_root, request->base, &error);
    if (revision) {
        Context *then = NEW(context->arena, Context);
        *then = *context;
        then->overlay = revision_overlay(revision);
        const Loadout *before = resolve_with_tools(
            then,
            &(ResolveOptions){.root = after->root,
                              .harness = harness_find(request->harness),
                              .without_home = after->without_home,
                              .count_bodies_over = result->ledger->settings.body_tokens_warn,
                              .for_checks = true,
                              .for_comparing = true,
                              .harness_settings = result->ledger->harnesses},
            result->ledger);
        result->base =
            (Comparison){request->base, revision_commit(revision), find_changes(before, after)};
        compare_bills(before, after, result->ledger, &result->base);
        compare_findings(before, result);
        Strs gaps = revision_gaps(revision);
        FOR_EACH (gap, gaps)
            PUSH(context->arena, result->notices,
                 fmt(context->arena,
                     "the submodule {} lacks its old commit, so all that it holds counts as added",
                     shown(after, gap)));
        error = revision_close(revision);
    }
    return !failed(error) || fail_with(result, EXIT_FAILED,
                                       fmt(context->arena, "cannot compare with '{}': {}",
                                           request->base, error.cause));
}
