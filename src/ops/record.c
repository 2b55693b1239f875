// An ack and what it approves are written in one transaction, which covers the project and the home
// folder, so that one `undo` takes them back.
#include "ops/record.h"

#include "base/path.h"
#include "change/history.h"
#include "ops/commit.h"
#include "secret/secret.h"
#include "state/baseline.h"
#include "state/ledger_edit.h"
#include "state/snapshots.h"

// A decision about the user's own files should hold in every project, and stay out of this one's
// history.
static bool is_machine_level(const Loadout *loadout, const Finding *finding)
{
    FOR_EACH (skill, finding->skills)
        if (asset_in_project(skill))
            return false;
    FOR_EACH (file, finding->files)
        if (!finding->skills.len && path_in_project(loadout, file))
            return false;
    return finding->files.len > 0;
}

static bool goes_to_machine(const Loadout *loadout, const Finding *finding, Destination destination)
{
    if (destination != TO_EITHER)
        return destination == TO_MACHINE;
    return !finding->project->local.folder.len ||
           (finding->project->home.folder.len && is_machine_level(loadout, finding));
}

static Ack ack_for(const Context *context, const Finding *finding, Decision decision)
{
    Ack ack = {.check = str(finding->check->id),
               .fingerprint = finding->fingerprint,
               .note = decision.note,
               .date = context->today,
               .expires = decision.expires};
    const Snapshot *approved = finding->approval.path.len ? finding->approval.snapshot : NULL;
    ack.covers_instructions = approved && !approved->instructions.description.len;
    FOR_EACH (name, finding->names)
        PUSH(context->arena, ack.names, mask_secrets(context->arena, name));
    return ack;
}

typedef struct {
    Edits edits;
    Edits personal; // Approvals in the home folder that go with a project's acks
    Map paths;
} AckEdits;

static void notice_lost_approval(Arena *arena, Error error, Result *result)
{
    if (failed(error))
        PUSH(arena, result->notices,
             fmt(arena, "what was approved was not stored, so a change will show no diff: {}",
                 error.cause));
}

static void plan_approvals(const Loadout *loadout, Findings findings, bool for_machine,
                           AckEdits *plan, Result *result)
{
    Arena *arena = loadout->context->arena;
    FOR_EACH (finding, findings) {
        const Snapshot *snapshot = finding->approval.snapshot;
        Edits *edits = &plan->edits;
        Edit edit = {0};
        Error error = {0};
        if (!finding->approval.path.len)
            continue;
        if (snapshot) {
            Cache cache = cache_of(arena, finding->project, for_machine, APPROVED_SNAPSHOTS);
            error = cache_edit(arena, cache, snapshot->config_hash, snapshot_text(arena, snapshot),
                               &edit);
        } else {
            error = baseline_edit(loadout, finding, for_machine, &edit);
            if (!for_machine && baseline_is_personal(loadout, finding))
                edits = &plan->personal;
        }
        notice_lost_approval(arena, error, result);
        if (!failed(error) && map_add(arena, &plan->paths, edit.path))
            PUSH(arena, *edits, edit);
    }
}

static bool end_transaction(Transaction *transaction, Error error, Result *result)
{
    transaction_end(transaction);
    FOR_EACH (notice, transaction->notices)
        PUSH(transaction->context->arena, result->notices, notice);
    if (failed(error))
        return fail_with(result, EXIT_FAILED, error.cause);
    return true;
}

static Error about_ledger(const Loadout *loadout, const char *verb, Str file, Error error)
{
    Arena *arena = loadout->context->arena;
    if (!failed(error))
        return error;
    return (Error){.cause = fmt(arena, "cannot {} {}: {}", verb, shown(loadout, file),
                                error_text(arena, error))};
}

// The findings of one transaction.
typedef struct {
    Findings for_project, for_machine;
} AckGroup;

static Str ledger_file(const Finding *finding, bool for_machine)
{
    return for_machine ? finding->project->home.ledger.file : finding->project->local.ledger.file;
}

static Error plan_acks(const Loadout *loadout, Findings findings, Decision decision,
                       bool for_machine, AckEdits *plan, Result *result)
{
    const Context *context = loadout->context;
    if (!findings.len)
        return (Error){0};
    Str file = ledger_file(findings.at[0], for_machine);
    if (!file.len)
        return (Error){.cause = S("there is no home folder to keep the machine's ledger in")};
    Acks acks = {0};
    FOR_EACH (finding, findings)
        PUSH(context->arena, acks, ack_for(context, finding, decision));
    Ledger ledger = ledger_read(context->arena, context->overlay, file);
    plan_approvals(loadout, findings, for_machine, plan, result);
    return about_ledger(loadout, "add to", file,
                        ledger_add_acks(context->arena, &ledger, acks, &plan->edits));
}

// A project's ack does not depend on a home folder that can be written.
static Error commit_acks(Transaction *transaction, const AckEdits *plan, Result *result)
{
    Arena *arena = transaction->context->arena;
    Edits all = {0};
    FOR_EACH (edit, plan->edits)
        PUSH(arena, all, edit);
    FOR_EACH (edit, plan->personal)
        PUSH(arena, all, edit);
    Error first = transaction_commit(transaction, all);
    if (!failed(first) || !plan->personal.len ||
        history_is_unsettled(transaction->context, transaction->scope.base))
        return first;
    Error error = transaction_commit(transaction, plan->edits);
    if (!failed(error))
        notice_lost_approval(arena, first, result);
    return error;
}

static Str acked_checks(Arena *arena, const AckGroup *group)
{
    enum { MOST_NAMED = 3 };
    Strs ids = {0};
    FOR_EACH (finding, group->for_project)
        PUSH(arena, ids, str(finding->check->id));
    FOR_EACH (finding, group->for_machine)
        PUSH(arena, ids, str(finding->check->id));
    return strs_sentence(arena, strs_unique(arena, ids), MOST_NAMED);
}

static void note_recorded(AckResult *done, Findings findings, bool for_machine)
{
    FOR_EACH (finding, findings)
        PUSH(done->loadout->context->arena, done->recorded,
             (Recorded){.finding = finding,
                        .ledger = ledger_file(finding, for_machine),
                        .for_machine = for_machine});
}

static bool record_group(AckResult *done, const AckGroup *group, Decision decision, Result *result)
{
    const Loadout *loadout = done->loadout;
    const Context *context = loadout->context;
    const Project *project = loadout->project;
    if (group->for_project.len)
        project = group->for_project.at[0]->project;
    ChangeScope scope = change_from(context, project, "ack", acked_checks(context->arena, group));
    AckEdits plan = {0};
    Transaction transaction;
    Error error = transaction_begin(&transaction, context, scope);
    if (group->for_machine.len)
        TRY(error, transaction_lock_home(&transaction));
    TRY(error, plan_acks(loadout, group->for_project, decision, false, &plan, result));
    TRY(error, plan_acks(loadout, group->for_machine, decision, true, &plan, result));
    TRY(error, commit_acks(&transaction, &plan, result));
    if (!end_transaction(&transaction, error, result))
        return false;
    note_recorded(done, group->for_project, false);
    note_recorded(done, group->for_machine, true);
    return true;
}

bool record_acks(AckResult *done, Findings findings, Decision decision, Result *result)
{
    Arena *arena = done->loadout->context->arena;
    Map by_project = {0};
    FOR_EACH (finding, findings) {
        bool for_machine = goes_to_machine(done->loadout, finding, decision.destination);
        const Project *project = for_machine ? done->loadout->project : finding->project;
        AckGroup *group = OBTAIN(arena, &by_project, project->root, AckGroup);
        Findings *list = for_machine ? &group->for_machine : &group->for_project;
        PUSH(arena, *list, finding);
    }
    FOR_EACH (group, by_project.items)
        if (!record_group(done, group.value, decision, result))
            return false;
    return true;
}

bool erase_acks(const Loadout *loadout, const Map *by_file, Strs fingerprints, Result *result)
{
    const Context *context = loadout->context;
    Arena *arena = context->arena;
    ChangeScope scope = change_from(context, loadout->project, "ack",
                                    fmt(arena, "removed {n} ack{s}", fingerprints.len));
    // Outside a repository, a ledger further up is as much a stranger's as the project's own.
    FOR_EACH (file, by_file->items)
        if (!is_in_checkout(context, &scope, file.key) &&
            !str_eq(path_parent(file.key), context->home))
            scope.checkout = path_parent(file.key);
    Transaction transaction;
    Error error = transaction_begin(&transaction, context, scope);
    TRY(error, transaction_lock_home(&transaction));
    Edits edits = {0};
    FOR_EACH (file, by_file->items) {
        Ledger ledger = ledger_read(arena, context->overlay, file.key);
        TRY(error, about_ledger(loadout, "change", file.key,
                                ledger_remove_acks(arena, &ledger, fingerprints, &edits)));
    }
    TRY(error, transaction_commit(&transaction, edits));
    return end_transaction(&transaction, error, result);
}
