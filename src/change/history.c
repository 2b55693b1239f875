// A change is taken back by a transaction of its own: each rename is reversed, from the last, and
// expects to find just what the rename left.
#include "change/history.h"

#include "base/path.h"
#include "change/copies.h"

#include <limits.h>

PastChanges history_list(const Context *context, Str base, size_t limit)
{
    PastChanges changes = {0};
    if (!context->home.len)
        return changes;
    Indexes numbers = numbered_children(context->arena, ON_DISK, records_folder(context, base));
    for (size_t i = numbers.len; i-- > 0 && (!limit || changes.len < limit);) {
        Journal journal;
        // One that cannot be read keeps its place, and taking it back says why.
        journal_read_label(context, base, numbers.at[i], &journal);
        PUSH(context->arena, changes,
             (PastChange){.number = numbers.at[i],
                          .time = journal.time,
                          .command = journal.scope.command,
                          .summary = journal.scope.summary});
    }
    return changes;
}

Str history_nearest_base(const Context *context, Str root)
{
    for (Str folder = root; !path_is_root(folder) && !path_within(context->home, folder);
         folder = path_parent(folder))
        if (file_exists(ON_DISK, records_folder(context, folder)))
            return folder;
    return root;
}

bool history_is_unsettled(const Context *context, Str base)
{
    Journal journal;
    journal_read_pending(context, base, &journal);
    return journal.phase != PHASE_NONE && journal.phase != PHASE_STAGING;
}

static Error reverse(const Journal *journal, Str copies, const Rename *step, ExactEdit *exact)
{
    Error error = {0};
    switch (step->kind) {
    case RENAME_DISCARD:
        return copy_restore(journal, copies, step->old, step->from, exact);
    case RENAME_REPLACE:
        error = copy_restore(journal, copies, step->old, step->to, exact);
        break;
    case RENAME_PLACE:
        exact->edit = (Edit){.kind = EDIT_REMOVE, .path = step->to};
        break;
    case RENAME_MOVE:
    case RENAME_BACK_UP:
        exact->edit = edit_move(step->to, step->from);
        break;
    }
    exact->edit.expected = step->content.identity;
    exact->expected_mode = step->content.mode;
    exact->expected_listing = step->content.listing;
    return error;
}

Error history_reversal(const Context *context, Str base, size_t number, Reversal *reversal)
{
    Arena *arena = context->arena;
    Journal journal;
    Error error = journal_read_kept(context, base, number, &journal);
    if (failed(error))
        return change_error(&journal, "read the record in", journal.record, error);
    *reversal = (Reversal){.folders = journal.new_folders, .checkout = journal.scope.checkout};
    Str path = path_join(arena, journal.record, S(COPIES_FILE));
    Str copies = file_read(arena, ON_DISK, path, SSIZE_MAX).bytes;
    for (size_t i = journal.renames.len; i-- > 0;) {
        ExactEdit exact = {0};
        TRY(error, reverse(&journal, copies, &journal.renames.at[i], &exact));
        PUSH(arena, reversal->edits, exact);
    }
    return error;
}
