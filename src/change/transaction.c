// The lock, and the order of the phases. staging.c plans and writes, and recovery.c ends it.
#include "change/transaction.h"

#include "base/folder.h"
#include "base/path.h"
#include "change/recovery.h"
#include "change/staging.h"

Error transaction_ignore_state(const Context *context, Str base)
{
    Str path = path_join(context->arena, base, S(".loadout/.gitignore"));
    if (file_exists(context->overlay, path))
        return (Error){0};
    return file_replace(context->arena, context->overlay, path,
                        S("audit.jsonl\ntmp/\nbackups/\nchanges/\n"));
}

// loadout 0.1.0 named its folders txn-*, and kept the journal in them.
static Strs find_leftovers(const Context *context, Str base, Str own_staging)
{
    Folders folders = {.arena = context->arena, .overlay = context->overlay};
    Str parent = path_join(context->arena, base, S(".loadout/tmp"));
    Strs leftovers = {0};
    if (!file_exists(context->overlay, parent))
        return leftovers;
    const Folder *listing = folder_at(&folders, parent);
    FOR_EACH (child, listing->children) {
        Str path = path_join(context->arena, parent, child.name);
        bool is_staging = str_starts(child.name, "txn-") || str_starts(child.name, "change-");
        if (is_staging && str_eq(child.real_path, path) && !str_eq(path, own_staging))
            PUSH(context->arena, leftovers, path);
    }
    return leftovers;
}

Str transaction_leftover_text(const Context *context, Str base, Str folder)
{
    return fmt(context->arena,
               "{} is left from an interrupted command of another version, user or folder, and was "
               "not touched; take what you miss from it, and then delete it",
               path_shown_from(context, base, folder));
}

Unfinished transaction_unfinished(const Context *context, Str base)
{
    Journal journal;
    journal_read(context, base, &journal);
    Unfinished found = {.awaits_recovery = journal.phase == PHASE_MOVING,
                        .leftovers = find_leftovers(context, base, journal.staging)};
    if ((found.awaits_recovery || found.leftovers.len) && file_is_locked(context->overlay, base))
        return (Unfinished){0};
    return found;
}

bool transaction_is_unfinished(const Context *context, Str base)
{
    Unfinished found = transaction_unfinished(context, base);
    return found.awaits_recovery || found.leftovers.len;
}

Error transaction_begin(Transaction *transaction, const Context *context, Str base)
{
    Arena *arena = context->arena;
    *transaction = (Transaction){
        .context = context, .base = base, .lock = folder_lock(arena, context->overlay, base)};
    Error error = transaction->lock.error;
    if (failed(error))
        return new_error(arena, "cannot lock {}: {}", base, error.cause);
    error = recovery_resume(context, base, &transaction->notices);
    if (failed(error))
        return error;
    Strs leftovers = find_leftovers(context, base, S(""));
    FOR_EACH (folder, leftovers)
        PUSH(arena, transaction->notices, transaction_leftover_text(context, base, folder));
    return error;
}

static Error make_renames(const Journal *journal)
{
    Arena *arena = journal->context->arena;
    const Overlay *disk = journal->context->overlay;
    Map touched = {0};
    Error error = {0};
    FOR_EACH (folder, journal->new_folders)
        map_add(arena, &touched, path_parent(folder));
    FOR_EACH (step, journal->renames) {
        Str subject = step.placed.kind == EXPECT_ANYTHING ? step.from : step.to;
        map_add(arena, &touched, path_parent(subject));
        TRY(error,
            change_error(journal, "change", subject, file_rename(arena, disk, step.from, step.to)));
    }
    // A later rename may have moved the folder of an earlier one.
    FOR_EACH (entry, touched.items)
        if (file_exists(disk, entry.key))
            TRY(error,
                change_error(journal, "flush", entry.key, folder_flush(arena, disk, entry.key)));
    return error;
}

static Error record_error(const Journal *journal, Error error)
{
    return change_error(journal, "record the change in", journal->record, error);
}

static Error carry_out(Journal *journal, Drafts drafts)
{
    Error error = journal_start(journal);
    error = record_error(journal, error);
    TRY(error, staging_write(journal, drafts));
    TRY(error, record_error(journal, journal_enter(journal, PHASE_MOVING)));
    TRY(error, make_renames(journal));
    TRY(error, record_error(journal, journal_enter(journal, PHASE_DONE)));
    // Once the journal has that name there is no way back, even if it could not be flushed.
    return journal->phase == PHASE_DONE ? (Error){0} : error;
}

static bool makes_backups(const Journal *journal)
{
    FOR_EACH (step, journal->renames)
        if (step.is_backup)
            return true;
    return false;
}

Error transaction_commit(Transaction *transaction, Edits edits)
{
    const Context *context = transaction->context;
    Journal journal = {.context = context, .base = transaction->base};
    Drafts drafts = {0};
    if (!edits.len)
        return (Error){0};
    Error error = staging_plan(&journal, edits, &drafts);
    if (makes_backups(&journal))
        TRY(error, change_error(&journal, "write in", journal.base,
                                transaction_ignore_state(context, journal.base)));
    if (failed(error))
        return error;
    error = carry_out(&journal, drafts);
    Error untidy = recovery_close(&journal, &transaction->notices);
    if (failed(untidy))
        PUSH(context->arena, transaction->notices,
             fmt(context->arena, "cannot {}: {}; the next command that writes here will try again",
                 journal.phase == PHASE_MOVING ? "undo what was begun" : "remove temporary files",
                 untidy.cause));
    return error;
}

void transaction_end(Transaction *transaction)
{
    if (transaction->context)
        folder_unlock(transaction->lock);
    transaction->lock.fd = -1;
}

Error transaction_run(const Context *context, Str base, Edits edits, Strs *notices)
{
    Transaction transaction;
    Error error = transaction_begin(&transaction, context, base);
    TRY(error, transaction_commit(&transaction, edits));
    transaction_end(&transaction);
    FOR_EACH (notice, transaction.notices)
        PUSH(context->arena, *notices, notice);
    return error;
}
