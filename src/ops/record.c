// An ack and what it approves are written in one transaction, in the project or in the home folder.
#include "ops/record.h"

#include "base/path.h"
#include "change/transaction.h"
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

// What goes with the acks of one ledger. Those for the home folder follow in a transaction there.
typedef struct {
    Edits with_ledger, for_home;
} Approvals;

static void notice_lost_approval(Arena *arena, Error error, Result *result)
{
    if (failed(error))
        PUSH(arena, result->notices,
             fmt(arena, "what was approved was not stored, so a change will show no diff: {}",
                 error.cause));
}

static Approvals plan_approvals(const Loadout *loadout, Findings findings, bool for_machine,
                                Result *result)
{
    Arena *arena = loadout->context->arena;
    Approvals approvals = {0};
    Map paths = {0};
    FOR_EACH (finding, findings) {
        const Snapshot *snapshot = finding->approval.snapshot;
        Edits *edits = &approvals.with_ledger;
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
                edits = &approvals.for_home;
        }
        notice_lost_approval(arena, error, result);
        if (!failed(error) && map_add(arena, &paths, edit.path))
            PUSH(arena, *edits, edit);
    }
    return approvals;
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

static bool record_in(AckResult *done, Findings findings, Decision decision, bool for_machine,
                      Result *result)
{
    const Loadout *loadout = done->loadout;
    const Context *context = loadout->context;
    Arena *arena = context->arena;
    const Project *project = findings.at[0]->project;
    const ProjectFiles *files = for_machine ? &project->home : &project->local;
    if (!files->folder.len)
        return fail_with(result, EXIT_FAILED,
                         S("there is no home folder to keep the machine's ledger in"));
    Acks acks = {0};
    FOR_EACH (finding, findings)
        PUSH(arena, acks, ack_for(context, finding, decision));

    Transaction transaction;
    Error error = transaction_begin(&transaction, context, files->folder);
    Ledger ledger = ledger_read(arena, context->overlay, files->ledger.file);
    Approvals approvals = plan_approvals(loadout, findings, for_machine, result);
    TRY(error, about_ledger(loadout, "add to", ledger.file,
                            ledger_add_acks(arena, &ledger, acks, &approvals.with_ledger)));
    TRY(error, transaction_commit(&transaction, approvals.with_ledger));
    if (!end_transaction(&transaction, error, result))
        return false;

    if (approvals.for_home.len) {
        error = transaction_run(context, context->home, approvals.for_home, &result->notices);
        notice_lost_approval(arena, error, result);
    }
    FOR_EACH (finding, findings)
        PUSH(arena, done->recorded,
             (Recorded){.finding = finding, .ledger = ledger.file, .for_machine = for_machine});
    return true;
}

bool record_acks(AckResult *done, Findings findings, Decision decision, Result *result)
{
    Arena *arena = done->loadout->context->arena;
    Map by_project = {0};
    Findings for_machine = {0};
    FOR_EACH (finding, findings) {
        if (goes_to_machine(done->loadout, finding, decision.destination))
            PUSH(arena, for_machine, finding);
        else
            GROUP(arena, &by_project, finding->project->root, Findings, finding);
    }
    FOR_EACH (group, by_project.items)
        if (!record_in(done, *(const Findings *)group.value, decision, false, result))
            return false;
    if (for_machine.len)
        return record_in(done, for_machine, decision, true, result);
    return true;
}

bool erase_acks(const Loadout *loadout, Str file, Strs fingerprints, Result *result)
{
    const Context *context = loadout->context;
    Transaction transaction;
    Error error = transaction_begin(&transaction, context, path_parent(file));
    Ledger ledger = ledger_read(context->arena, context->overlay, file);
    Edits edits = {0};
    TRY(error, about_ledger(loadout, "change", file,
                            ledger_remove_acks(context->arena, &ledger, fingerprints, &edits)));
    TRY(error, transaction_commit(&transaction, edits));
    return end_transaction(&transaction, error, result);
}
