// Each edit becomes one or two renames. A file is replaced by renaming the new one over it, so that
// no reader finds it missing. Anything else is first renamed out of the way: to .loadout/backups,
// or to a temporary name that is deleted at the end.
//
// A draft is beside its file, so that an ack leaves no .loadout behind, and a link may lead to
// another file system. Where the project gains or loses more than files, its temporary names are in
// a staging folder, so that no agent finds half a skill.
#include "change/staging.h"

#include "base/path.h"
#include "base/system.h"
#include "change/copies.h"
#include "change/forecast.h"
#include "change/links.h"

typedef struct {
    Journal *journal;
    Arena *arena;
    const Overlay *disk;
    Drafts *drafts;
    Forecast forecast;
    Strs step_folders; // For each rename, the folder on the disk in which it has its effect
    Map last_backups;  // The highest number, by folder
    Map folders;       // That are there, or will be made
    bool needs_staging, backs_up_in_base;
} Planner;

static Error refusal(const char *cause)
{
    return (Error){.cause = str(cause)};
}

// Whether it leaves a file where there was a file or nothing.
static bool writes_file(const Edit *edit)
{
    switch (edit->kind) {
    case EDIT_SPLICE:
    case EDIT_CONVERT:
    case EDIT_SET_MODE:
        return true;
    case EDIT_WRITE:
        return edit->expected.kind == EXPECT_FILE || edit->expected.kind == EXPECT_NOTHING;
    default:
        return false;
    }
}

static bool is_users_own(const Planner *p, Str path)
{
    return !is_in_checkout(p->journal->context, &p->journal->scope, path);
}

// Whether it is on the disk as it will be when its turn comes.
static bool is_untouched(const Planner *p, Source source)
{
    return source.path.len && !map_get(&p->forecast.touched, source.path);
}

static bool expectation_fits(const Planner *p, Source source, Expected expected)
{
    if (source.draft) {
        Expected placed = p->journal->renames.at[source.draft->step].content.identity;
        bool is_same = expected.kind == placed.kind && str_eq(expected.hash, placed.hash);
        return !source.is_below_draft && (is_same || expected.kind == EXPECT_ANYTHING);
    }
    if (!source.path.len)
        return expected.kind == EXPECT_NOTHING;
    if (!is_untouched(p, source))
        return expected.kind == EXPECT_TREE || expected.kind == EXPECT_ANYTHING;
    return expectation_holds(p->arena, p->disk, source.path, expected);
}

// The first file that differs between a folder and its listing, or else nothing.
static Str changed_file(const Planner *p, Str folder, const Tree *listing)
{
    if (!listing || !listing->files.len || !S_ISDIR(file_mode(p->disk, folder)))
        return S("");
    Tree tree = tree_read(p->arena, p->disk, folder, (TreeOptions){0});
    FOR_EACH (file, tree.files) {
        const TreeFile *listed = tree_file(listing, file.path);
        if (!listed || !str_eq(listed->digest, file.digest))
            return file.path;
    }
    FOR_EACH (listed, listing->files)
        if (!tree_file(&tree, listed.path))
            return listed.path;
    return S("");
}

static Error check_expectation(const Planner *p, const ExactEdit *exact)
{
    const Edit *edit = &exact->edit;
    Source source = forecast_source(&p->forecast, edit->path);
    // Windows shows only whether a file may be written.
    unsigned shown_bits = ON_WINDOWS ? S_IWUSR : ALLPERMS;
    bool has_mode = !exact->expected_mode || !source.path.len ||
                    !((file_mode(p->disk, source.path) ^ exact->expected_mode) & shown_bits);
    if (has_mode && expectation_fits(p, source, edit->expected))
        return (Error){0};
    if (!source.path.len)
        return change_error(p->journal, "change", edit->path, refusal("two edits change it"));
    Str below = changed_file(p, source.path, exact->expected_listing);
    return stale_error(p->journal, path_join(p->arena, edit->path, below), edit->expected);
}

static void need_folder(Planner *p, Str folder)
{
    if (!map_add(p->arena, &p->folders, folder) || file_exists(p->disk, folder))
        return;
    need_folder(p, path_parent(folder));
    PUSH(p->arena, p->journal->new_folders, folder);
}

// Folders are made before the first rename, so one in a folder that moves is made at the old place.
static Error add_rename(Planner *p, Rename step, Str subject)
{
    Str folder = forecast_source(&p->forecast, path_parent(subject)).path;
    if (!folder.len)
        return refusal("another edit changes a folder above it");
    need_folder(p, folder);
    PUSH(p->arena, p->step_folders, folder);
    PUSH(p->arena, p->journal->renames, step);
    return (Error){0};
}

// The user's own files are not backed up in a checkout.
static Str backup_base(const Planner *p, Str path)
{
    Str home = p->journal->context->home;
    return home.len && is_users_own(p, path) ? home : p->journal->scope.base;
}

// Backups of one name are numbered from the oldest. None is ever deleted.
static Error back_up(Planner *p, Str path)
{
    Str folder = fmt(p->arena, "{}/.loadout/backups/{}", backup_base(p, path), path_name(path));
    size_t *last = map_get(&p->last_backups, folder);
    if (!last) {
        bool is_linked = !str_eq(file_eventual_path(p->arena, ON_DISK, folder), folder);
        if (is_linked && !is_users_own(p, folder))
            return refusal("the folder for its backup is behind a link");
        Indexes numbers = numbered_children(p->arena, p->disk, folder);
        last = OBTAIN(p->arena, &p->last_backups, folder, size_t);
        *last = numbers.len ? LAST(numbers) : 0;
    }
    Rename step = {.kind = RENAME_BACK_UP,
                   .from = path,
                   .to = numbered_path(p->arena, folder, ++*last),
                   .content.identity.kind = EXPECT_ANYTHING};
    p->backs_up_in_base |= str_eq(backup_base(p, path), p->journal->scope.base);
    forecast_move(&p->forecast, path, S(""));
    return add_rename(p, step, step.to);
}

static Error take_away(Planner *p, const Edit *edit)
{
    Source source = forecast_source(&p->forecast, edit->path);
    Rename step = {.kind = RENAME_DISCARD, .from = edit->path};
    if (!edit->keeps_backup && is_untouched(p, source))
        step.old = copy_anything(p->drafts, p->disk, source.path);
    if (step.old.identity.kind == EXPECT_NOTHING)
        return back_up(p, edit->path);
    forecast_move(&p->forecast, edit->path, S(""));
    return add_rename(p, step, step.from);
}

static Placed content_of(Arena *arena, const Draft *draft)
{
    const Edit *edit = &draft->content;
    if (edit->kind == EDIT_ADD_TREE)
        return (Placed){.identity = {.kind = EXPECT_TREE, .hash = edit->tree->hash},
                        .listing = edit->tree};
    if (edit->kind == EDIT_LINK)
        return (Placed){.identity = expect_link(arena, edit->target)};
    return (Placed){.identity = expect_file(arena, edit->bytes), .mode = draft->mode};
}

static Error add_draft(Planner *p, Rename step, Draft fields)
{
    Draft *draft = NEW(p->arena, Draft);
    *draft = fields;
    draft->step = p->journal->renames.len;
    step.content = content_of(p->arena, draft);
    PUSH(p->arena, p->drafts->drafts, draft);
    forecast_place(&p->forecast, step.to, draft);
    return add_rename(p, step, step.to);
}

static void apply_to_draft(Arena *arena, const ExactEdit *exact, Draft *draft)
{
    const Edit *edit = &exact->edit;
    if (edit->kind != EDIT_SET_MODE)
        draft->content.bytes = edit_result(arena, edit);
    if (exact->mode)
        draft->mode = exact->mode;
    else if (!draft->mode)
        draft->content.is_executable |= edit->is_executable;
    else if (edit->is_executable && HAS_EXECUTE_BITS) // Whoever may read it may run it.
        draft->mode |= S_IXUSR | (draft->mode & 0444) >> 2;
    else if (edit->kind == EDIT_SET_MODE)
        draft->mode &= ~0111U;
}

static Error plan_rewrite(Planner *p, const ExactEdit *exact)
{
    Str path = exact->edit.path;
    Source source = forecast_source(&p->forecast, path);
    if (source.draft) {
        apply_to_draft(p->arena, exact, source.draft);
        p->journal->renames.at[source.draft->step].content = content_of(p->arena, source.draft);
        return (Error){0};
    }
    FileContent old = file_read(p->arena, p->disk, source.path, MAX_TREE_BYTES);
    if (failed(old.error))
        return old.error;
    unsigned mode = file_mode(p->disk, source.path) & ALLPERMS;
    Draft draft = {.content = {.kind = EDIT_WRITE, .before = old.bytes, .bytes = old.bytes},
                   .mode = mode,
                   .original = source.path};
    apply_to_draft(p->arena, exact, &draft);
    if (exact->edit.keeps_backup) {
        Error error = back_up(p, path);
        return TRY(error, add_draft(p, (Rename){.kind = RENAME_PLACE, .to = path}, draft));
    }
    Rename step = {
        .kind = RENAME_REPLACE, .to = path, .old = copy_file(p->drafts, old.bytes, mode)};
    // The last look before the rename is for the very bytes that the edit was worked out on.
    if (exact->edit.expected.kind == EXPECT_FILE)
        step.old.identity = exact->edit.expected;
    return add_draft(p, step, draft);
}

// A new file outside the checkout is private: an agent's settings may come to hold credentials.
static Error plan_placement(Planner *p, const ExactEdit *exact)
{
    const Edit *edit = &exact->edit;
    Draft draft = {.content = *edit, .mode = exact->mode};
    if (edit->kind == EDIT_WRITE && !draft.mode && is_users_own(p, edit->path))
        draft.mode = edit->is_executable ? 0700 : 0600;
    Error error = {0};
    if (edit->kind == EDIT_LINK)
        error = fit_link(&p->forecast, &draft, &p->drafts->notices);
    else if (edit->kind == EDIT_ADD_TREE)
        fit_links_in_tree(&p->forecast, &draft, &p->drafts->notices);
    if (edit->expected.kind != EXPECT_NOTHING)
        TRY(error, take_away(p, edit));
    return TRY(error, add_draft(p, (Rename){.kind = RENAME_PLACE, .to = edit->path}, draft));
}

// What other edits change is noticed by their renames.
static Placed moved_content(const Planner *p, Source source)
{
    if (!is_untouched(p, source))
        return (Placed){.identity.kind = EXPECT_ANYTHING};
    if (!S_ISDIR(file_mode(p->disk, source.path)))
        return (Placed){.identity = expect_as_it_is(p->arena, p->disk, source.path)};
    Tree *tree = NEW(p->arena, Tree);
    *tree = tree_read(p->arena, p->disk, source.path, (TreeOptions){0});
    return (Placed){.identity = {.kind = EXPECT_TREE, .hash = tree->hash}, .listing = tree};
}

static Error plan_move(Planner *p, const Edit *edit)
{
    ExactEdit arrival = {.edit.path = edit->target};
    Error error = change_error(p->journal, "move anything to", edit->target,
                               forecast_resolve(&p->forecast, &arrival.edit.path, false));
    if (failed(TRY(error, check_expectation(p, &arrival))))
        return error;
    Rename step = {.kind = RENAME_MOVE,
                   .from = edit->path,
                   .to = arrival.edit.path,
                   .content = moved_content(p, forecast_source(&p->forecast, edit->path))};
    forecast_move(&p->forecast, step.from, step.to);
    return change_error(p->journal, "change", step.to, add_rename(p, step, step.to));
}

static Error plan_content(Planner *p, const ExactEdit *exact)
{
    const Edit *edit = &exact->edit;
    if (edit->kind == EDIT_REMOVE)
        return take_away(p, edit);
    if (writes_file(edit) && edit->expected.kind != EXPECT_NOTHING)
        return plan_rewrite(p, exact);
    return plan_placement(p, exact);
}

// An undo has the real paths, and a link at one of them is a change since.
static Error plan_edit(Planner *p, ExactEdit exact)
{
    Edit *edit = &exact.edit;
    Str named = edit->path;
    bool follows = writes_file(edit) && !p->journal->undoes;
    Error error = change_error(p->journal, "change", named,
                               forecast_resolve(&p->forecast, &edit->path, follows));
    if (failed(TRY(error, check_expectation(p, &exact))))
        return error;
    p->needs_staging |= !writes_file(edit) && edit->kind != EDIT_MOVE &&
                        path_within(edit->path, p->journal->scope.base);
    if (edit->kind == EDIT_MOVE)
        return plan_move(p, edit);
    return change_error(p->journal, "change", named, plan_content(p, &exact));
}

Edit ignore_state_edit(Arena *arena, Str base)
{
    return (Edit){.kind = EDIT_WRITE,
                  .path = path_join(arena, base, S(".loadout/.gitignore")),
                  .bytes = S("audit.jsonl\ntmp/\nbackups/\nchanges/\n")};
}

static Error plan_hiding_backups(Planner *p)
{
    Edit edit = ignore_state_edit(p->arena, p->journal->scope.base);
    if (!p->backs_up_in_base || file_mode(p->disk, edit.path))
        return (Error){0};
    return plan_edit(p, (ExactEdit){.edit = edit});
}

static Error plan_staging_folder(Planner *p, size_t id)
{
    Str parent = path_join(p->arena, p->journal->scope.base, S(".loadout/tmp"));
    if (str_eq(file_eventual_path(p->arena, ON_DISK, parent), parent)) {
        p->journal->staging = fmt(p->arena, "{}/change-{}", parent, id);
        need_folder(p, p->journal->staging);
    } else if (!is_users_own(p, parent)) {
        return change_error(p->journal, "write in", parent, refusal("it is behind a link"));
    }
    return (Error){0};
}

static Str temporary_path(const Planner *p, size_t id, size_t step, const char *ending)
{
    const Journal *journal = p->journal;
    Str folder = p->step_folders.at[step];
    if (journal->staging.len && path_within(folder, journal->scope.base))
        return fmt(p->arena, "{}/{}.{}", journal->staging, step, ending);
    return fmt(p->arena, "{}/.loadout-{}-{}.{}", forecast_steady_folder(&p->forecast, folder), id,
               step, ending);
}

// This comes last, since a temporary file must not be in a folder that a later rename moves.
static Error name_temporaries(Planner *p)
{
    Journal *journal = p->journal;
    size_t id = 0;
    if (!random_bytes(&id, sizeof id))
        return change_error(journal, "write in", journal->scope.base, system_error(p->arena));
    Error error = p->needs_staging ? plan_staging_folder(p, id) : (Error){0};
    for (size_t i = 0; i < p->step_folders.len; i++) {
        Rename *step = &journal->renames.at[i];
        if (places_draft(step))
            step->from = temporary_path(p, id, i, "new");
        if (step->kind == RENAME_REPLACE)
            step->spare = temporary_path(p, id, i, "old");
        if (step->kind == RENAME_DISCARD)
            step->to = temporary_path(p, id, i, "old");
    }
    return error;
}

Error staging_plan(Journal *journal, ExactEdits edits, Drafts *drafts)
{
    Arena *arena = journal->context->arena;
    *drafts = (Drafts){.copies = buf_new(arena)};
    Planner p = {.journal = journal,
                 .arena = arena,
                 .disk = journal->context->overlay,
                 .drafts = drafts,
                 .forecast = {.journal = journal, .arena = arena}};
    Error error = {0};
    FOR_EACH (edit, edits)
        TRY(error, plan_edit(&p, edit));
    TRY(error, plan_hiding_backups(&p));
    return TRY(error, name_temporaries(&p));
}
