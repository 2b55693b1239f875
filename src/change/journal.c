// Where records are kept, and how one passes from phase to phase.
#include "change/journal.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/write.h"
#include "change/journal_text.h"

enum { KEY_DIGITS = 32, NUMBER_DIGITS = 4, LABEL_BYTES = 4096 };

static const char *const JOURNAL_NAMES[] = {[PHASE_STAGING] = "journal-staging",
                                            [PHASE_MOVING] = "journal-moving",
                                            [PHASE_DONE] = "journal",
                                            [PHASE_ABANDONED] = "journal-abandoned"};

bool places_draft(const Rename *step)
{
    return step->kind == RENAME_PLACE || step->kind == RENAME_REPLACE;
}

Error change_error(const Journal *journal, const char *verb, Str path, Error error)
{
    if (!failed(error))
        return error;
    Str shown = path_shown_from(journal->context, journal->scope.base, path);
    return new_error(journal->context->arena, "cannot {} {}: {}", verb, shown, error.cause);
}

Error stale_error(const Journal *journal, Str path, Expected expected)
{
    Error error = {.cause = S("it has changed since it was read; run the command again")};
    if (expected.kind == EXPECT_NOTHING)
        error.cause = S("something else is there");
    else if (journal->undoes && !file_mode(journal->context->overlay, path))
        error.cause = S("it has been moved or deleted since");
    else if (journal->undoes)
        error.cause = S("it has changed since");
    return change_error(journal, journal->undoes ? "undo the change to" : "change", path, error);
}

static int by_number(const void *a, const void *b)
{
    return ORDER(*(const size_t *)a, *(const size_t *)b);
}

Indexes numbered_children(Arena *arena, const Overlay *overlay, Str folder)
{
    enum { MOST_DIGITS = 9 };
    Folders folders = {.arena = arena, .overlay = overlay};
    const Folder *listing = folder_at(&folders, folder);
    Indexes numbers = {0};
    FOR_EACH (child, listing->children)
        if (str_all(child.name, DIGITS) && child.name.len <= MOST_DIGITS)
            PUSH(arena, numbers, str_to_count(child.name));
    SORT(numbers, by_number);
    return numbers;
}

Str numbered_path(Arena *arena, Str folder, size_t number)
{
    Str digits = fmt(arena, "{}", number);
    Str padding = str_skip(S("0000"), MIN(digits.len, NUMBER_DIGITS));
    return fmt(arena, "{}/{}{}", folder, padding, digits);
}

Str records_folder(const Context *context, Str base)
{
    Str key = str_take(sha256(context->arena, base), KEY_DIGITS);
    return fmt(context->arena, "{}/.loadout/changes/{}", context->home, key);
}

static Str pending_folder(const Context *context, Str base)
{
    return path_join(context->arena, records_folder(context, base), S("pending"));
}

static Str journal_path(const Journal *journal, Phase phase)
{
    return path_join(journal->context->arena, journal->record, str(JOURNAL_NAMES[phase]));
}

static Error read_phase(Journal *journal, Phase phase)
{
    FileContent file =
        file_read(journal->context->arena, ON_DISK, journal_path(journal, phase), MAX_TREE_BYTES);
    if (failed(file.error))
        return file.missing ? (Error){0} : file.error;
    journal->phase = phase;
    // A crash may have cut it short, but only before anything was staged.
    if (phase == PHASE_STAGING && !str_ends(file.bytes, "\n"))
        return (Error){0};
    return journal_parse(journal, file.bytes);
}

Error journal_read_pending(const Context *context, Str base, Journal *journal)
{
    *journal = (Journal){.context = context, .scope.base = base};
    Str pending = pending_folder(context, base);
    if (!context->home.len || !file_exists(ON_DISK, pending))
        return (Error){0};
    journal->record = pending;
    Error error = {0};
    for (Phase phase = PHASE_STAGING; phase <= PHASE_ABANDONED; phase++)
        TRY(error, read_phase(journal, phase));
    return error;
}

static Journal kept_journal(const Context *context, Str base, size_t number)
{
    return (Journal){.context = context,
                     .scope.base = base,
                     .record =
                         numbered_path(context->arena, records_folder(context, base), number)};
}

Error journal_read_kept(const Context *context, Str base, size_t number, Journal *journal)
{
    *journal = kept_journal(context, base, number);
    Error error = read_phase(journal, PHASE_DONE);
    if (!failed(error) && !journal->renames.len)
        error.cause = S("its journal is missing or cut short");
    return error;
}

Error journal_read_label(const Context *context, Str base, size_t number, Journal *journal)
{
    *journal = kept_journal(context, base, number);
    FileContent file =
        file_read_start(context->arena, ON_DISK, journal_path(journal, PHASE_DONE), LABEL_BYTES);
    return TRY(file.error, journal_parse(journal, file.bytes));
}

bool make_records_folder(const Context *context, Str base)
{
    Str folder = records_folder(context, base);
    if (file_kind(ON_DISK, context->home) != FILE_FOLDER)
        return false;
    make_private_folder(context->arena, path_parent(folder));
    make_private_folder(context->arena, folder);
    while (!file_mode(ON_DISK, folder) && folder.len > context->home.len)
        folder = path_parent(folder);
    return folder_is_writable(folder);
}

Error journal_start(Journal *journal)
{
    Arena *arena = journal->context->arena;
    journal->phase = PHASE_STAGING;
    // An undo that is not recorded would stay in the history.
    if (!make_records_folder(journal->context, journal->scope.base) && !journal->undoes)
        return (Error){0};
    journal->record = pending_folder(journal->context, journal->scope.base);
    Error error = folder_create(arena, ON_DISK, journal->record);
    TRY(error, file_create(arena, ON_DISK, journal_path(journal, PHASE_STAGING),
                           journal_text(journal), 0600));
    return TRY(error, folder_flush(arena, ON_DISK, path_parent(journal->record)));
}

Error journal_enter(Journal *journal, Phase phase)
{
    Arena *arena = journal->context->arena;
    if (!journal->record.len) {
        journal->phase = phase;
        return (Error){0};
    }
    Error error = file_rename(arena, ON_DISK, journal_path(journal, journal->phase),
                              journal_path(journal, phase));
    if (failed(error))
        return error;
    journal->phase = phase;
    return folder_flush(arena, ON_DISK, journal->record);
}

// Only what can be undone is in the project's folder itself.
static Str shelf(const Journal *journal)
{
    Str folder = path_parent(journal->record);
    if (journal->phase == PHASE_ABANDONED)
        return path_join(journal->context->arena, folder, S("abandoned"));
    if (journal->undoes)
        return path_join(journal->context->arena, folder, S("undone"));
    return folder;
}

// It loses its number first, so that a kill leaves no part of a record in the history.
static Error delete_record(Arena *arena, Str folder, size_t number)
{
    Str record = numbered_path(arena, folder, number);
    Str doomed = path_join(arena, folder, S("deleted"));
    Error error = remove_all(arena, ON_DISK, doomed);
    if (file_mode(ON_DISK, record))
        TRY(error, file_rename(arena, ON_DISK, record, doomed));
    return TRY(error, remove_all(arena, ON_DISK, doomed));
}

Error journal_keep(Journal *journal)
{
    Arena *arena = journal->context->arena;
    if (!journal->record.len)
        return (Error){0};
    Str folder = shelf(journal);
    Error error = make_folders(arena, ON_DISK, folder);
    if (journal->undoes && journal->phase == PHASE_DONE)
        TRY(error, delete_record(arena, path_parent(journal->record), journal->undoes));
    Indexes numbers = numbered_children(arena, ON_DISK, folder);
    Str kept = numbered_path(arena, folder, numbers.len ? LAST(numbers) + 1 : 1);
    if (failed(TRY(error, file_rename(arena, ON_DISK, journal->record, kept))))
        return error;
    journal->record = kept;
    // An abandoned record may have the only copy of something, so it is never deleted.
    for (size_t i = 0; journal->phase == PHASE_DONE && i + KEPT_RECORDS <= numbers.len; i++)
        delete_record(arena, folder, numbers.at[i]);
    return error;
}

Error journal_discard(Journal *journal)
{
    if (!journal->record.len)
        return (Error){0};
    return remove_all(journal->context->arena, ON_DISK, journal->record);
}
