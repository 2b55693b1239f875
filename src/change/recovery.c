// Each step looks at what is there before it acts. What a transaction put in place is taken back
// only if it still has the hash that it was written with, so nobody's later work is undone.
#include "change/recovery.h"

#include "base/path.h"
#include "base/write.h"

#include <errno.h>

typedef struct {
    Journal *journal;
    Arena *arena;
    const Overlay *disk;
    Strs *notices;
    Map changed; // The paths that were left as they are
    Error error;
} Recovery;

static Recovery recovery_new(Journal *journal, Strs *notices)
{
    const Context *context = journal->context;
    return (Recovery){
        .journal = journal, .arena = context->arena, .disk = context->overlay, .notices = notices};
}

static Str shown(const Recovery *r, Str path)
{
    return path_shown_from(r->journal->context, r->journal->scope.base, path);
}

// Only "no such file" means absent: on any other failure, going on could destroy the only copy.
static bool is_present(Recovery *r, Str path)
{
    if (file_mode(r->disk, path))
        return true;
    if (errno != ENOENT && errno != ENOTDIR)
        TRY(r->error, system_error(r->arena));
    return false;
}

static bool was_made(Recovery *r, const Rename *step)
{
    if (!places_draft(step))
        return is_present(r, step->to);
    return !is_present(r, step->from) && (!step->spare.len || is_present(r, step->spare));
}

// A move's target may be there because an earlier rename has yet to clear the place. The names of
// all other renames are unique, so the first of those that was not made settles it for the rest.
static size_t first_unmade(Recovery *r)
{
    FOR_EACH (step, r->journal->renames)
        if (step.kind != RENAME_MOVE && !was_made(r, &step))
            return step_index;
    return r->journal->renames.len;
}

static void rename_back(Recovery *r, Str from, Str to)
{
    TRY(r->error, file_rename(r->arena, r->disk, from, to));
    TRY(r->error, folder_flush(r->arena, r->disk, path_parent(from)));
    TRY(r->error, folder_flush(r->arena, r->disk, path_parent(to)));
}

static void undo_placement(Recovery *r, const Rename *step)
{
    if (!step->spare.len && !is_present(r, step->to))
        return;
    if (!expectation_holds(r->arena, r->disk, step->to, step->content.identity))
        map_add(r->arena, &r->changed, step->to);
    else if (step->spare.len)
        rename_back(r, step->spare, step->to);
    else
        rename_back(r, step->to, step->from);
}

static void undo_renames(Recovery *r)
{
    size_t unmade = first_unmade(r);
    for (size_t i = r->journal->renames.len; i-- > 0 && !failed(r->error);) {
        const Rename *step = &r->journal->renames.at[i];
        if (!was_made(r, step) || (step->kind == RENAME_MOVE && i > unmade))
            continue;
        if (places_draft(step))
            undo_placement(r, step);
        else if (is_present(r, step->from))
            map_add(r->arena, &r->changed, step->from);
        else
            rename_back(r, step->to, step->from);
    }
}

static void announce_backups(Recovery *r)
{
    FOR_EACH (step, r->journal->renames)
        if (step.kind == RENAME_BACK_UP && file_mode(r->disk, step.to))
            PUSH(r->arena, *r->notices,
                 fmt(r->arena, "kept a backup of {} in {}", path_name(step.from),
                     shown(r, step.to)));
}

static void remove_temporary(Recovery *r, Str path)
{
    if (path.len && file_mode(r->disk, path))
        TRY(r->error, remove_all(r->arena, r->disk, path));
}

static void remove_if_empty(Recovery *r, Str folder)
{
    if (failed(r->error) || !file_mode(r->disk, folder))
        return;
    Error error = remove_empty_folder(r->arena, r->disk, folder);
    if (errno != ENOTEMPTY && errno != EEXIST && errno != ENOTDIR)
        r->error = error;
}

// Freeing a file's blocks can cost far more than writing it did. After a large change the old files
// go into the record, if that is on their file system, and are deleted with it.
static void shelve_spares(const Recovery *r)
{
    enum { MANY_RENAMES = 100 };
    const Journal *journal = r->journal;
    if (!journal->record.len || journal->renames.len < MANY_RENAMES)
        return;
    FOR_EACH (step, journal->renames)
        if (step.spare.len)
            file_rename(r->arena, r->disk, step.spare,
                        fmt(r->arena, "{}/spare-{}", journal->record, step_index));
}

// Removes the drafts, what was discarded, and each new folder that nothing was put in.
static void remove_temporaries(Recovery *r)
{
    const Journal *journal = r->journal;
    FOR_EACH (step, journal->renames) {
        if (places_draft(&step))
            remove_temporary(r, step.from);
        else if (step.kind == RENAME_DISCARD)
            remove_temporary(r, step.to);
        remove_temporary(r, step.spare);
    }
    remove_temporary(r, journal->staging);
    for (size_t i = journal->new_folders.len; i-- > 0;)
        remove_if_empty(r, journal->new_folders.at[i]);
}

// A link that has been put in a folder's place since must not lead this elsewhere.
static void remove_old_folders(Recovery *r)
{
    Strs folders = r->journal->old_folders;
    for (size_t i = folders.len; i-- > 0;)
        if (str_eq(file_real_path(r->arena, ON_DISK, folders.at[i]), folders.at[i]))
            remove_if_empty(r, folders.at[i]);
}

Error recovery_close(Journal *journal, Strs *notices)
{
    Recovery r = recovery_new(journal, notices);
    if (journal->phase == PHASE_MOVING) {
        undo_renames(&r);
        // Where something stays, the record stays too: it has a copy of what that replaced.
        TRY(r.error, journal_enter(journal, r.changed.items.len ? PHASE_ABANDONED : PHASE_STAGING));
    }
    if (failed(r.error))
        return r.error;
    FOR_EACH (entry, r.changed.items)
        PUSH(r.arena, *notices,
             fmt(r.arena, "left {} as it is, since it has been changed", shown(&r, entry.key)));
    bool is_kept = journal->phase == PHASE_DONE || journal->phase == PHASE_ABANDONED;
    if (is_kept)
        announce_backups(&r);
    if (journal->phase == PHASE_DONE)
        shelve_spares(&r);
    remove_temporaries(&r);
    if (journal->phase == PHASE_DONE)
        remove_old_folders(&r);
    if (failed(r.error))
        return r.error;
    return is_kept ? journal_keep(journal) : journal_discard(journal);
}

static bool were_all_made(Recovery *r)
{
    FOR_EACH (step, r->journal->renames)
        if (!was_made(r, &step))
            return false;
    return true;
}

// Decides whether renames that were under way are undone, and says so.
static Error choose_outcome(Journal *journal, Strs *notices)
{
    Recovery r = recovery_new(journal, notices);
    // After `git clean` or a fresh clone, what is there is not known to be the transaction's.
    bool is_lost = journal->staging.len && !is_present(&r, journal->staging);
    bool is_complete = were_all_made(&r);
    if (failed(r.error))
        return r.error;
    if (is_lost)
        PUSH(r.arena, *notices,
             fmt(r.arena, "an interrupted command cannot be undone, since {} is gone",
                 shown(&r, journal->staging)));
    else if (is_complete)
        PUSH(r.arena, *notices, S("finished a command that had been interrupted"));
    else
        PUSH(r.arena, *notices, S("undid a command that had been interrupted"));
    if (is_lost)
        return journal_enter(journal, PHASE_ABANDONED);
    return is_complete ? journal_enter(journal, PHASE_DONE) : (Error){0};
}

Error recovery_resume(const Context *context, Str base, Strs *notices)
{
    Journal journal;
    Strs outcome = {0};
    Error error = journal_read_pending(context, base, &journal);
    if (journal.phase == PHASE_MOVING)
        TRY(error, choose_outcome(&journal, &outcome));
    if (failed(TRY(error, recovery_close(&journal, &outcome))))
        return change_error(&journal, "recover the command recorded in", journal.record, error);
    FOR_EACH (notice, outcome)
        PUSH(context->arena, *notices, notice);
    return error;
}
