// Each edit becomes one or two renames. A file is replaced by renaming the new one over it, so that
// no reader finds it missing. Anything else is first renamed out of the way: to .loadout/backups,
// or to the staging folder, which is deleted at the end.
//
// A transaction that only writes files has no staging folder. Each draft is beside its file, so an
// ack leaves no .loadout behind, and a link may lead to another file system.
#include "change/staging.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/write.h"

#include <sys/random.h>
#include <sys/stat.h>

typedef struct {
    Journal *journal;
    Arena *arena;
    const Overlay *disk;
    Drafts drafts;
    size_t id, names; // Together they make each temporary name unique
    Map written, vacated;
    Map copies;       // The names in the record
    Map last_backups; // The highest number, by folder
    Map folders;      // That are there, or will be made
} Planner;

Error change_error(const Journal *journal, const char *verb, Str path, Error error)
{
    if (!failed(error))
        return error;
    Str shown = path_shown_from(journal->context, journal->base, path);
    return new_error(journal->context->arena, "cannot {} {}: {}", verb, shown, error.cause);
}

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

static void need_folder(Planner *p, Str folder)
{
    if (!map_add(p->arena, &p->folders, folder) || file_exists(p->disk, folder))
        return;
    need_folder(p, path_parent(folder));
    PUSH(p->arena, p->journal->new_folders, folder);
}

static Str temporary_path(Planner *p, Str beside)
{
    Str staging = p->journal->staging;
    p->names++;
    if (staging.len && path_within(beside, p->journal->base))
        return fmt(p->arena, "{}/{}", staging, p->names);
    return fmt(p->arena, "{}/.loadout-{}-{}.tmp", path_parent(beside), p->id, p->names);
}

// Resolves the links above `*path`, and with `follows`, one at its end. Links are looked up on the
// disk itself, since a boundary hides where they lead.
static Error resolve_path(const Planner *p, Str *path, bool follows)
{
    const Context *context = p->journal->context;
    Str base = p->journal->base;
    Str parent = file_eventual_path(p->arena, ON_DISK, path_parent(*path));
    Str real = path_join(p->arena, parent, path_name(*path));
    if (follows)
        real = file_real_path(p->arena, ON_DISK, real);
    // People link their own dotfiles; a project's link may be a stranger's.
    bool is_confined = path_within(*path, base) && !str_eq(base, context->home);
    bool dangles = follows && file_is_link(ON_DISK, real);
    if (is_confined && (dangles || !path_within(real, base)))
        return refusal("it is a link that leads out of the project");
    if (context->workspace.len && !path_within(real, context->workspace))
        return refusal("it " BOUNDARY_ERROR);
    if (path_enters_git(real))
        return refusal("it is inside a .git folder");
    *path = real;
    return (Error){0};
}

// A path may be used twice only if the first edit takes away what is there.
static Error check_expectation(Planner *p, Str path, Expected expected)
{
    if (map_get(&p->written, path))
        return refusal("two edits change it");
    if (map_get(&p->vacated, path))
        return expected.kind == EXPECT_NOTHING ? (Error){0} : refusal("two edits change it");
    if (expectation_holds(p->arena, p->disk, path, expected))
        return (Error){0};
    if (expected.kind == EXPECT_NOTHING)
        return refusal("something else is there");
    return refusal("it has changed since it was read; run the command again");
}

static void add_rename(Planner *p, Rename step)
{
    need_folder(p, path_parent(step.to));
    PUSH(p->arena, p->journal->renames, step);
}

// Returns the copy's name in the record. Equal things share one.
static Str record_copy(Planner *p, Str path, Edit content, Expected identity, unsigned mode)
{
    Str name = fmt(p->arena, "{}-{}-{}", edit_kind_name(content.kind), identity.hash, mode);
    if (map_add(p->arena, &p->copies, name))
        PUSH(p->arena, p->drafts,
             (Draft){.path = name,
                     .destination = path,
                     .is_recorded = true,
                     .content = content,
                     .mode = mode});
    return name;
}

static bool is_whole_copy(const Tree *tree)
{
    FOR_EACH (path, tree->omitted)
        if (path_enters_git(path))
            return false;
    FOR_EACH (file, tree->files)
        if (file.kind != TREE_FILE && file.kind != TREE_LINK)
            return false;
    return tree->files.len > 0;
}

// Returns nothing if what is at `path` cannot be copied in full.
static Str record_what_is_there(Planner *p, Str path)
{
    unsigned mode = file_mode(p->disk, path);
    if (S_ISLNK(mode)) {
        Str target = file_link_target(p->arena, p->disk, path);
        return record_copy(p, path, edit_link(path, target), expect_link(p->arena, target), 0);
    }
    if (S_ISDIR(mode)) {
        Tree *tree = NEW(p->arena, Tree);
        *tree = tree_read(p->arena, p->disk, path, (TreeOptions){.keeps_bytes = true});
        if (!is_whole_copy(tree))
            return S("");
        return record_copy(p, path, (Edit){.kind = EDIT_ADD_TREE, .tree = tree},
                           (Expected){.kind = EXPECT_TREE, .hash = tree->hash}, 0);
    }
    FileContent file = file_read(p->arena, p->disk, path, MAX_TREE_BYTES);
    if (failed(file.error))
        return S("");
    return record_copy(p, path, (Edit){.kind = EDIT_WRITE, .bytes = file.bytes},
                       expect_file(p->arena, file.bytes), mode & 0777);
}

// Backups of one name are numbered from the oldest. None is ever deleted.
static Error back_up(Planner *p, Str path)
{
    Str folder = fmt(p->arena, "{}/.loadout/backups/{}", p->journal->base, path_name(path));
    size_t *last = map_get(&p->last_backups, folder);
    if (!last) {
        if (!str_eq(file_eventual_path(p->arena, ON_DISK, folder), folder))
            return refusal("the folder for its backup is behind a link");
        Indexes numbers = numbered_children(p->arena, p->disk, folder);
        last = OBTAIN(p->arena, &p->last_backups, folder, size_t);
        *last = numbers.len ? LAST(numbers) : 0;
    }
    ++*last;
    add_rename(p, (Rename){.from = path,
                           .to = numbered_path(p->arena, folder, *last),
                           .placed.kind = EXPECT_ANYTHING,
                           .is_backup = true});
    return (Error){0};
}

static Error take_away(Planner *p, const Edit *edit)
{
    Str copy = edit->keeps_backup ? S("") : record_what_is_there(p, edit->path);
    if (!copy.len)
        return back_up(p, edit->path);
    add_rename(p, (Rename){.from = edit->path,
                           .to = temporary_path(p, edit->path),
                           .placed.kind = EXPECT_ANYTHING,
                           .copy = copy});
    return (Error){0};
}

static Str add_draft(Planner *p, Str destination, Edit content, unsigned mode)
{
    Str path = temporary_path(p, destination);
    PUSH(p->arena, p->drafts,
         (Draft){.path = path, .destination = destination, .content = content, .mode = mode});
    return path;
}

// Whoever may read it may run it.
static unsigned with_execute_bits(unsigned mode, bool is_executable)
{
    if (is_executable)
        return mode | S_IXUSR | (mode & 0444) >> 2;
    return mode & ~0111U;
}

static Error plan_rewrite(Planner *p, const Edit *edit)
{
    FileContent old = file_read(p->arena, p->disk, edit->path, MAX_TREE_BYTES);
    if (failed(old.error))
        return old.error;
    unsigned old_mode = file_mode(p->disk, edit->path) & 0777;
    unsigned mode = old_mode;
    Edit before = {.kind = EDIT_WRITE, .bytes = old.bytes};
    Edit after = before;
    if (edit->kind == EDIT_SET_MODE)
        mode = with_execute_bits(mode, edit->is_executable);
    else
        after.bytes = edit_result(p->arena, edit);
    Rename step = {.to = edit->path, .placed = expect_file(p->arena, after.bytes)};
    step.from = add_draft(p, edit->path, after, mode);
    if (edit->keeps_backup) {
        Error error = back_up(p, edit->path);
        add_rename(p, step);
        return error;
    }
    step.spare = add_draft(p, edit->path, before, old_mode);
    step.copy = record_copy(p, edit->path, before, expect_file(p->arena, old.bytes), old_mode);
    add_rename(p, step);
    return (Error){0};
}

static Expected new_content(Arena *arena, const Edit *edit)
{
    if (edit->kind == EDIT_ADD_TREE)
        return (Expected){.kind = EXPECT_TREE, .hash = edit->tree->hash};
    if (edit->kind == EDIT_LINK)
        return expect_link(arena, edit->target);
    return expect_file(arena, edit_result(arena, edit));
}

static Error plan_placement(Planner *p, const Edit *edit)
{
    Error error = {0};
    if (edit->expected.kind != EXPECT_NOTHING)
        error = take_away(p, edit);
    Str draft = add_draft(p, edit->path, *edit, 0);
    add_rename(p, (Rename){.from = draft, .to = edit->path, .placed = new_content(p->arena, edit)});
    return error;
}

static Error plan_move(Planner *p, const Edit *edit)
{
    Str target = edit->target;
    Error error = resolve_path(p, &target, false);
    TRY(error, check_expectation(p, target, (Expected){.kind = EXPECT_NOTHING}));
    if (failed(error))
        return change_error(p->journal, "move it to", target, error);
    map_add(p->arena, &p->written, target);
    add_rename(p, (Rename){.from = edit->path, .to = target, .placed.kind = EXPECT_ANYTHING});
    return error;
}

static Error plan_edit(Planner *p, Edit edit)
{
    bool follows = writes_file(&edit) && !map_get(&p->vacated, edit.path);
    Error error = resolve_path(p, &edit.path, follows);
    // A link that leads nowhere reads as a missing file, and gives way to the new one.
    if (follows && edit.expected.kind == EXPECT_NOTHING && file_is_link(p->disk, edit.path))
        edit.expected = expect_as_it_is(p->arena, p->disk, edit.path);
    if (failed(TRY(error, check_expectation(p, edit.path, edit.expected))))
        return error;
    bool vacates = edit.kind == EDIT_MOVE || edit.kind == EDIT_REMOVE;
    map_add(p->arena, vacates ? &p->vacated : &p->written, edit.path);
    if (edit.kind == EDIT_MOVE)
        return plan_move(p, &edit);
    if (edit.kind == EDIT_REMOVE)
        return take_away(p, &edit);
    if (writes_file(&edit) && edit.expected.kind != EXPECT_NOTHING)
        return plan_rewrite(p, &edit);
    return plan_placement(p, &edit);
}

static Error plan_staging_folder(Planner *p)
{
    Str parent = path_join(p->arena, p->journal->base, S(".loadout/tmp"));
    if (!str_eq(file_eventual_path(p->arena, ON_DISK, parent), parent))
        return change_error(p->journal, "write in", parent, refusal("it is behind a link"));
    p->journal->staging = fmt(p->arena, "{}/change-{}", parent, p->id);
    need_folder(p, p->journal->staging);
    return (Error){0};
}

Error staging_plan(Journal *journal, Edits edits, Drafts *drafts)
{
    const Context *context = journal->context;
    Planner p = {.journal = journal, .arena = context->arena, .disk = context->overlay};
    if (getentropy(&p.id, sizeof p.id) != 0)
        return change_error(journal, "write in", journal->base, system_error(p.arena));
    Error error = {0};
    FOR_EACH (edit, edits)
        if (!writes_file(&edit) && !journal->staging.len)
            TRY(error, plan_staging_folder(&p));
    FOR_EACH (edit, edits)
        TRY(error, change_error(journal, "change", edit.path, plan_edit(&p, edit)));
    *drafts = p.drafts;
    return error;
}

static Error write_draft(Arena *arena, const Overlay *disk, const Draft *draft, Str path)
{
    const Edit *content = &draft->content;
    if (content->kind == EDIT_ADD_TREE)
        return tree_write(arena, disk, content->tree, path);
    if (content->kind == EDIT_LINK)
        return link_create(arena, disk, path, content->target);
    Str bytes = edit_result(arena, content);
    if (!draft->mode)
        return file_create(arena, disk, path, bytes, content->is_executable ? 0777 : 0666);
    Error error = file_create(arena, disk, path, bytes, draft->mode);
    // The umask may have taken bits away.
    file_set_mode(disk, path, draft->mode);
    return error;
}

typedef struct {
    const Journal *journal;
    Drafts drafts;
    Error *errors;
} Writer;

// Most of the time goes into waiting for each file to reach the disk.
static void write_one(Arena *arena, void *shared, size_t index)
{
    const Writer *writer = shared;
    const Journal *journal = writer->journal;
    const Draft *draft = &writer->drafts.at[index];
    if (!draft->is_recorded)
        writer->errors[index] = write_draft(arena, journal->context->overlay, draft, draft->path);
    else if (journal->record.len)
        writer->errors[index] =
            write_draft(arena, ON_DISK, draft, path_join(arena, journal->record, draft->path));
}

Error staging_write(const Journal *journal, Drafts drafts)
{
    const Context *context = journal->context;
    Error error = {0};
    FOR_EACH (folder, journal->new_folders)
        TRY(error, change_error(journal, "make", folder,
                                make_folders(context->arena, context->overlay, folder)));
    if (failed(error))
        return error;
    Writer writer = {.journal = journal,
                     .drafts = drafts,
                     .errors = NEW_ARRAY(context->arena, Error, drafts.len)};
    parallel_for(context, "writing", drafts.len, write_one, &writer);
    FOR_EACH (draft, drafts)
        TRY(error, change_error(journal, draft.is_recorded ? "keep a copy of" : "write",
                                draft.destination, writer.errors[draft_index]));
    return error;
}
