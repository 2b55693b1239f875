// The lock, and the order of the phases. staging.c plans, drafts.c writes, and recovery.c ends it.
#include "change/transaction.h"

#include "base/folder.h"
#include "base/path.h"
#include "change/history.h"
#include "change/recovery.h"

Error transaction_ignore_state(const Context *context, Str base)
{
    Edit edit = ignore_state_edit(context->arena, base);
    if (file_exists(context->overlay, edit.path))
        return (Error){0};
    return file_replace(context->arena, context->overlay, edit.path, edit.bytes);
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
    journal_read_pending(context, base, &journal);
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

static Error lock_error(Arena *arena, Str folder, FolderLock lock)
{
    if (!failed(lock.error))
        return lock.error;
    return new_error(arena, "cannot lock {}: {}", folder, lock.error.cause);
}

Error transaction_begin(Transaction *transaction, const Context *context, ChangeScope scope)
{
    Arena *arena = context->arena;
    Str base = scope.base;
    *transaction = (Transaction){.context = context,
                                 .scope = scope,
                                 .lock = folder_lock(arena, context->overlay, base),
                                 .home_lock.fd = -1};
    Error error = lock_error(arena, base, transaction->lock);
    if (failed(TRY(error, recovery_resume(context, base, &transaction->notices))))
        return error;
    Strs leftovers = find_leftovers(context, base, S(""));
    FOR_EACH (folder, leftovers)
        PUSH(arena, transaction->notices, transaction_leftover_text(context, base, folder));
    return error;
}

// The home folder's lock is always the last to be taken, so no two commands wait for each other.
Error transaction_lock_home(Transaction *transaction)
{
    const Context *context = transaction->context;
    bool is_held = transaction->home_lock.fd >= 0 || str_eq(transaction->scope.base, context->home);
    if (is_held || file_kind(ON_DISK, context->home) != FILE_FOLDER)
        return (Error){0};
    transaction->home_lock = folder_lock(context->arena, ON_DISK, context->home);
    return lock_error(context->arena, context->home, transaction->home_lock);
}

// An agent takes no lock, and may have written while the drafts were flushed.
static Error look_again(const Journal *journal, const Rename *step)
{
    Str path = step->kind == RENAME_DISCARD ? step->from : step->to;
    const Context *context = journal->context;
    if (expectation_holds(context->arena, context->overlay, path, step->old.identity))
        return (Error){0};
    return stale_error(journal, path, step->old.identity);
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
        Str subject = places_draft(&step) ? step.to : step.from;
        map_add(arena, &touched, path_parent(subject));
        TRY(error, look_again(journal, &step));
        TRY(error,
            change_error(journal, "change", subject, file_rename(arena, disk, step.from, step.to)));
    }
    // A later rename may have moved the folder of an earlier one.
    Strs folders = {0};
    FOR_EACH (entry, touched.items)
        if (file_kind(disk, entry.key) == FILE_FOLDER)
            PUSH(arena, folders, entry.key);
    return TRY(error, change_error(journal, "flush", journal->scope.base,
                                   flush_all(arena, disk, folders)));
}

static Error record_error(const Journal *journal, Error error)
{
    return change_error(journal, "record the change in", journal->record, error);
}

static Error carry_out(Journal *journal, const Drafts *drafts)
{
    Error error = journal_start(journal);
    error = record_error(journal, error);
    TRY(error, drafts_write(journal, drafts));
    TRY(error, record_error(journal, journal_enter(journal, PHASE_MOVING)));
    TRY(error, make_renames(journal));
    TRY(error, record_error(journal, journal_enter(journal, PHASE_DONE)));
    // Once the journal has that name there is no way back, even if it could not be flushed.
    return journal->phase == PHASE_DONE ? (Error){0} : error;
}

static bool leaves_checkout(const Journal *journal, ExactEdits edits)
{
    FOR_EACH (exact, edits)
        if (!is_in_checkout(journal->context, &journal->scope, exact.edit.path))
            return true;
    return false;
}

static Error commit(Transaction *transaction, Journal *journal, ExactEdits edits)
{
    Arena *arena = transaction->context->arena;
    Drafts drafts;
    Error error = leaves_checkout(journal, edits) ? transaction_lock_home(transaction) : (Error){0};
    if (failed(TRY(error, staging_plan(journal, edits, &drafts))))
        return error;
    error = carry_out(journal, &drafts);
    for (size_t i = 0; i < drafts.notices.len && !failed(error); i++)
        PUSH(arena, transaction->notices, drafts.notices.at[i]);
    Error untidy = recovery_close(journal, &transaction->notices);
    if (failed(untidy))
        PUSH(arena, transaction->notices,
             fmt(arena, "cannot {}: {}; the next command that writes here will try again",
                 journal->phase == PHASE_MOVING ? "undo what was begun" : "remove temporary files",
                 untidy.cause));
    if (!failed(error) && !journal->record.len)
        PUSH(arena, transaction->notices,
             S("this cannot be undone, since there is no home folder to keep its record in"));
    return error;
}

Error transaction_commit(Transaction *transaction, Edits edits)
{
    const Context *context = transaction->context;
    Journal journal = {.context = context, .scope = transaction->scope, .time = context->now};
    ExactEdits exact = {0};
    FOR_EACH (edit, edits)
        PUSH(context->arena, exact, (ExactEdit){.edit = edit});
    return edits.len ? commit(transaction, &journal, exact) : (Error){0};
}

void transaction_end(Transaction *transaction)
{
    if (transaction->context) {
        folder_unlock(transaction->home_lock);
        folder_unlock(transaction->lock);
    }
    transaction->lock.fd = transaction->home_lock.fd = -1;
}

static void end_with_notices(Transaction *transaction, Strs *notices)
{
    transaction_end(transaction);
    FOR_EACH (notice, transaction->notices)
        PUSH(transaction->context->arena, *notices, notice);
}

Error transaction_run(const Context *context, ChangeScope scope, Edits edits, Strs *notices)
{
    Transaction transaction;
    Error error = transaction_begin(&transaction, context, scope);
    TRY(error, transaction_commit(&transaction, edits));
    end_with_notices(&transaction, notices);
    return error;
}

static Error prepare_undo(Journal *journal, ExactEdits *edits)
{
    const Context *context = journal->context;
    PastChanges last = history_list(context, journal->scope.base, 1);
    if (!last.len || last.at[0].number != journal->undoes)
        return (Error){.cause = S("another command has run meanwhile; run undo again")};
    Reversal reversal = {0};
    Error error = history_reversal(context, journal->scope.base, journal->undoes, &reversal);
    journal->time = context->now;
    journal->scope.checkout = reversal.checkout;
    journal->old_folders = reversal.folders;
    *edits = reversal.edits;
    return error;
}

Error transaction_undo(const Context *context, ChangeScope scope, size_t number, Strs *notices)
{
    Transaction transaction;
    Journal journal = {.context = context, .scope = scope, .undoes = number};
    ExactEdits edits = {0};
    Error error = transaction_begin(&transaction, context, scope);
    if (number) {
        TRY(error, prepare_undo(&journal, &edits));
        TRY(error, commit(&transaction, &journal, edits));
    }
    end_with_notices(&transaction, notices);
    return error;
}

Error transaction_preview_undo(const Context *context, ChangeScope scope, size_t number,
                               Edits *edits)
{
    Journal journal = {.context = context, .scope = scope, .undoes = number};
    ExactEdits exact = {0};
    Drafts drafts;
    Error error = prepare_undo(&journal, &exact);
    FOR_EACH (reversed, exact)
        PUSH(context->arena, *edits, reversed.edit);
    return TRY(error, staging_plan(&journal, exact, &drafts));
}
