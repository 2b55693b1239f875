// A replaced file costs one new file and one hard link. The old bytes of all go into one file of
// the record, and everything is flushed together.
#include "change/drafts.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/write.h"

static Error write_with_mode(Arena *arena, const Overlay *disk, Str path, Str bytes, unsigned mode)
{
    Error error = file_create_unflushed(arena, disk, path, bytes, mode);
    // The umask may have taken bits away.
    file_set_mode(disk, path, mode);
    return error;
}

static Error write_draft(Arena *arena, const Overlay *disk, const Draft *draft, Str path)
{
    const Edit *content = &draft->content;
    if (content->kind == EDIT_ADD_TREE)
        return tree_write(arena, disk, content->tree, path);
    if (content->kind == EDIT_LINK)
        return link_create_ahead(arena, disk, path, content->target, draft->is_link_to_folder);
    if (draft->mode)
        return write_with_mode(arena, disk, path, content->bytes, draft->mode);
    return file_create_unflushed(arena, disk, path, content->bytes,
                                 content->is_executable ? 0777 : 0666);
}

// Not every file system has hard links.
static Error write_spare(Arena *arena, const Overlay *disk, const Draft *draft, const Rename *step)
{
    if (!failed(hard_link_create(arena, disk, step->spare, draft->original)))
        return (Error){0};
    return write_with_mode(arena, disk, step->spare, draft->content.before, step->old.mode);
}

typedef struct {
    const Journal *journal;
    const Drafts *drafts;
    Error *errors;
} Writer;

static void write_one(Arena *arena, void *shared, size_t index)
{
    const Writer *writer = shared;
    const Overlay *disk = writer->journal->context->overlay;
    const Draft *draft = writer->drafts->drafts.at[index];
    const Rename *step = &writer->journal->renames.at[draft->step];
    Error error = write_draft(arena, disk, draft, step->from);
    if (step->kind == RENAME_REPLACE)
        TRY(error, write_spare(arena, disk, draft, step));
    writer->errors[index] = error;
}

static Error write_copies(const Journal *journal, const Drafts *drafts)
{
    Arena *arena = journal->context->arena;
    Error error = {0};
    if (drafts->copies.len)
        error = file_create(arena, ON_DISK, path_join(arena, journal->record, S(COPIES_FILE)),
                            buf_str(&drafts->copies), 0600);
    FOR_EACH (folder, drafts->folders.items)
        TRY(error, tree_write(arena, ON_DISK, folder.value,
                              path_join(arena, journal->record, folder.key)));
    return change_error(journal, "keep a copy in", journal->record, error);
}

static Error make_new_folders(const Journal *journal)
{
    const Context *context = journal->context;
    Str home_backups = fmt(context->arena, "{}/.loadout/backups", context->home);
    Error error = {0};
    FOR_EACH (folder, journal->new_folders) {
        TRY(error, change_error(journal, "make", folder,
                                make_folders(context->arena, context->overlay, folder)));
        // What it takes may come from a folder that only its owner may enter.
        if (str_eq(folder, home_backups))
            file_set_mode(context->overlay, folder, 0700);
    }
    return error;
}

Error drafts_write(const Journal *journal, const Drafts *drafts)
{
    const Context *context = journal->context;
    Error error = make_new_folders(journal);
    if (journal->record.len)
        TRY(error, write_copies(journal, drafts));
    if (failed(error))
        return error;
    Writer writer = {.journal = journal,
                     .drafts = drafts,
                     .errors = NEW_ARRAY(context->arena, Error, drafts->drafts.len)};
    parallel_for(context, "writing", drafts->drafts.len, write_one, &writer);
    Strs files = {0};
    FOR_EACH (draft, drafts->drafts) {
        const Rename *step = &journal->renames.at[draft->step];
        TRY(error, change_error(journal, "write", step->to, writer.errors[draft_index]));
        if (draft->content.kind == EDIT_WRITE)
            PUSH(context->arena, files, step->from);
    }
    return TRY(error, change_error(journal, "write in", journal->scope.base,
                                   flush_all(context->arena, context->overlay, files)));
}
