#include "ops/record.h"

#include "base/path.h"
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

static Error keep_approved(const Loadout *loadout, const Finding *finding, bool for_machine)
{
    Arena *arena = loadout->context->arena;
    const Approval *approval = &finding->approval;
    if (!approval->path.len)
        return (Error){0};
    return approval->snapshot
               ? snapshot_save(arena,
                               shelf_of(arena, finding->project, for_machine, APPROVED_SNAPSHOTS),
                               approval->snapshot)
               : baseline_save(loadout, finding, for_machine);
}

static bool record_in(AckResult *done, Result *result, Findings findings, Decision decision,
                      bool for_machine)
{
    const Loadout *loadout = done->loadout;
    Arena *arena = loadout->context->arena;
    const Project *project = findings.at[0]->project;
    Str file = for_machine ? project->home.ledger.file : project->local.ledger.file;
    if (!file.len)
        return fail_with(result, EXIT_FAILED,
                         S("there is no home folder to keep the machine's ledger in"));
    Acks acks = {0};
    FOR_EACH (finding, findings)
        PUSH(arena, acks, ack_for(loadout->context, finding, decision));
    Error error = ledger_append(arena, file, for_machine ? S("") : project->root, acks);
    if (failed(error))
        return fail_with(
            result, EXIT_FAILED,
            fmt(arena, "cannot add to {}: {}", shown(loadout, file), error_text(arena, error)));

    FOR_EACH (finding, findings) {
        error = keep_approved(loadout, finding, for_machine);
        if (failed(error))
            PUSH(arena, result->notices,
                 fmt(arena, "what was approved was not stored, so a change will show no diff: {}",
                     error.cause));
        PUSH(arena, done->recorded, (Recorded){finding, file, for_machine});
    }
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
        if (!record_in(done, result, *(const Findings *)group.value, decision, false))
            return false;
    return !for_machine.len || record_in(done, result, for_machine, decision, true);
}
