// From an operation's steps to one list of edits, their effect, and one transaction.
#include "ops/change_command.h"

#include "ops/commit.h"
#include "ops/pipeline.h"
#include "ops/update.h"

int proposal_exit_code(const Proposal *proposal)
{
    if (proposal->has_error)
        return EXIT_USAGE;
    return proposal->is_incomplete ? EXIT_FAILED : EXIT_OK;
}

ChangeResult *result_change(const Result *result)
{
    if (result->kind == RESULT_UPDATE && result->update)
        return result->update->change;
    return result->kind == RESULT_CHANGE ? result->change : NULL;
}

Edit edit_with_old_text(const Context *context, Edit edit)
{
    if (edit.kind == EDIT_WRITE && edit.expected.kind == EXPECT_FILE && !edit.before.len)
        edit.before = file_read(context->arena, context->overlay, edit.path, MAX_TREE_BYTES).bytes;
    return edit;
}

// With --yes the diff is shown once the change is made, when the old texts are gone.
static Edits all_edits(const Context *context, ChangeSteps steps)
{
    Edits edits = {0};
    FOR_EACH (step, steps)
        FOR_EACH (edit, step.edits)
            PUSH(context->arena, edits, edit_with_old_text(context, edit));
    return edits;
}

// --harness chooses what to change, but the effect is on every agent. The operation has given the
// notices about this project already.
static const Loadout *load_every_agent(const Context *context, const Request *request,
                                       Result *result)
{
    Request scope = {.root = request->root, .global = request->global, .no_home = request->no_home};
    Result loading = {0};
    const Loadout *loadout =
        load_loadout(context, &scope, (ResolveOptions){.count_bodies_over = SIZE_MAX}, &loading);
    if (!loadout)
        fail_with(result, loading.exit_code, loading.error);
    return loadout;
}

void propose_change(const Context *context, const Request *request, Proposal proposal,
                    Result *result)
{
    result->kind = RESULT_CHANGE;
    if (result->error.len)
        return;
    if (!proposal.before)
        proposal.before = load_every_agent(context, request, result);
    if (!proposal.before)
        return;
    ChangeResult *change = NEW(context->arena, ChangeResult);
    *change = (ChangeResult){.proposal = proposal, .edits = all_edits(context, proposal.steps)};
    result->change = change;
    if (proposal.is_incomplete)
        result->exit_code = proposal_exit_code(&proposal);
    if (!proposal.steps.len)
        return;
    if (!proposal.after)
        proposal.after = resolve_edited(proposal.before, change->edits, (ResolveOptions){0});
    change->effects = find_effects(proposal.before, proposal.after, harness_find(request->harness));
    change->outcome = request->dry_run ? OUTCOME_DRY_RUN : OUTCOME_UNCONFIRMED;
    if (request->dry_run)
        return;
    if (request->yes)
        commit_change(result);
    else if (!proposal.has_error)
        result->exit_code = EXIT_FAILED;
}

static Error run_transaction(const ChangeResult *change, Strs *notices)
{
    const Proposal *proposal = &change->proposal;
    const Loadout *loadout = proposal->before;
    const Context *context = loadout->context;
    if (proposal->commit)
        return proposal->commit(context, proposal->state, notices);
    return commit_edits(
        context, change_from(context, loadout->project, proposal->command, proposal->summary),
        change->edits, notices);
}

void commit_change(Result *result)
{
    ChangeResult *change = result_change(result);
    Error error = run_transaction(change, &result->notices);
    change->outcome = failed(error) ? OUTCOME_FAILED : OUTCOME_APPLIED;
    result->exit_code = failed(error) ? EXIT_FAILED : proposal_exit_code(&change->proposal);
    result->error = error.cause;
}
